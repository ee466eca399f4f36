#include "postgres/faceknn/sorter.h"

#include <bit>

#include "postgres/support/datum.h"

extern "C" {
#include <catalog/pg_operator.h>
#include <executor/tuptable.h>
}

namespace fg::pg::faceknn {

namespace {

// PostgreSQL sorts whole numbers fastest. This keeps a double's order, and is its own inverse.
int64 reordered(int64 bits) { return bits < 0 ? bits ^ INT64_MAX : bits; }

}  // namespace

TupleSorter::TupleSorter(size_t memory, SortCoordinate coordinate) {
  call([&] {
    TupleDesc columns = CreateTemplateTupleDesc(2);
    TupleDescInitEntry(columns, 1, "key", INT8OID, -1, 0);
    TupleDescInitEntry(columns, 2, "bytes", BYTEAOID, -1, 0);
    AttrNumber key = 1;
    Oid less = Int8LessOperator;
    Oid collation = InvalidOid;
    bool nulls_first = false;
    sort_ = tuplesort_begin_heap(columns, 1, &key, &less, &collation, &nulls_first,
                                 static_cast<int>(memory / 1024), coordinate, TUPLESORT_NONE);
    in_ = MakeSingleTupleTableSlot(columns, &TTSOpsVirtual);
    out_ = MakeSingleTupleTableSlot(columns, &TTSOpsMinimalTuple);
  });
}

void TupleSorter::put(const Item& item) {
  aligned_.resize(VARHDRSZ + item.bytes.size());
  SET_VARSIZE(aligned_.data(), aligned_.size());
  std::ranges::copy(item.bytes, aligned_.begin() + VARHDRSZ);
  call([&] {
    ExecClearTuple(in_);
    in_->tts_values[0] = Int64GetDatum(reordered(std::bit_cast<int64>(item.key)));
    in_->tts_values[1] = PointerGetDatum(aligned_.data());
    in_->tts_isnull[0] = in_->tts_isnull[1] = false;
    tuplesort_puttupleslot(sort_, ExecStoreVirtualTuple(in_));
  });
}

void TupleSorter::sort() {
  if (!std::exchange(is_sorted_, true)) call(tuplesort_performsort, sort_);
}

std::optional<Sorter::Item> TupleSorter::next() {
  sort();
  const bool has_next = call([&] {
    if (!tuplesort_gettupleslot(sort_, true, false, out_, nullptr)) return false;
    slot_getallattrs(out_);
    return true;
  });
  if (!has_next) return std::nullopt;
  const char* value = DatumGetPointer(out_->tts_values[1]);
  const auto* bytes = reinterpret_cast<const uint8_t*>(VARDATA_ANY(value));
  return Item{std::bit_cast<double>(reordered(DatumGetInt64(out_->tts_values[0]))),
              {bytes, VARSIZE_ANY_EXHDR(value)}};
}

void TupleSorter::end() {
  call([&] {
    TupleDesc columns = in_->tts_tupleDescriptor;
    ExecDropSingleTupleTableSlot(in_);
    ExecDropSingleTupleTableSlot(out_);
    tuplesort_end(sort_);
    FreeTupleDesc(columns);
  });
}

}  // namespace fg::pg::faceknn
