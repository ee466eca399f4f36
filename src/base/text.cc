#include "base/text.h"

#include <dragonbox/dragonbox.h>
#include <fmt/compile.h>

#include <charconv>
#include <cmath>
#include <utility>

namespace fg {
namespace {

constexpr size_t kLongestNumber = 26;

// What fmt writes, but sooner for the usual number, which is a plain fraction.
template <class T>
[[gnu::flatten]] char* write_number(char* out, T number) {
  const auto in_any_form = [&] { return fmt::format_to(out, FMT_COMPILE("{}"), number); };
  if (std::abs(number) < T(1e-4)) return in_any_form();
  auto [significand, exponent, is_negative] = jkj::dragonbox::to_decimal(number);
  if (exponent >= 0) return in_any_form();

  *out = '-';
  out += is_negative;
  char* point =
      std::to_chars(out, out + kLongestNumber, static_cast<uint64_t>(std::abs(number))).ptr;
  *point = '.';
  char* last = point - exponent;
  for (char* digit = last; digit > point; --digit, significand /= 10)
    *digit = static_cast<char>('0' + significand % 10);
  return last + 1;
}

}  // namespace

void TextReader::skip_spaces() {
  const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (position_ < text_.size() && is_space(text_[position_])) ++position_;
}

std::optional<std::string_view> TextReader::prefix() {
  skip_spaces();
  const size_t start = position_;
  const size_t end = text_.find_first_of(":[ \t\n\r", start);
  if (end == start || end == std::string_view::npos) return std::nullopt;
  position_ = end;
  if (accept(':')) return text_.substr(start, end - start);
  position_ = start;
  return std::nullopt;
}

bool TextReader::accept(char symbol) {
  skip_spaces();
  if (position_ == text_.size() || text_[position_] != symbol) return false;
  ++position_;
  return true;
}

void TextReader::expect(char symbol) {
  if (!accept(symbol)) throw expected(fmt::format("\"{}\"", symbol));
}

void TextReader::expect_end() {
  skip_spaces();
  if (position_ != text_.size()) throw expected("the end of the input");
}

template <class T>
T TextReader::number() {
  skip_spaces();
  // from_chars takes no plus sign.
  if (text_.substr(position_).starts_with('+') && !text_.substr(position_).starts_with("+-")) {
    ++position_;
  }
  T value{};
  const char* start = text_.data() + position_;
  const auto [end, problem] = std::from_chars(start, text_.data() + text_.size(), value);
  if (problem == std::errc::invalid_argument) throw expected("a number");
  if (problem == std::errc::result_out_of_range) {
    throw error(Fault::value, fmt::format("{:.40} is out of range", std::string_view(start, end)));
  }
  position_ = end - text_.data();
  return value;
}

template <class T>
size_t TextReader::list(std::span<T> numbers) {
  expect('[');
  if (accept(']')) return 0;
  size_t count = 0;
  do {
    const T value = number<T>();
    if (count < numbers.size()) numbers[count] = value;
    ++count;
  } while (accept(','));
  if (!accept(']')) throw expected(R"("," or "]")");
  return count;
}
template size_t TextReader::list(std::span<float>);
template size_t TextReader::list(std::span<double>);

Error TextReader::error(Fault fault, std::string_view problem) const {
  if (landmark_ == 0) return {fault, "invalid {}: {}", type_, problem};
  return {fault, "invalid {}: landmark {}: {}", type_, landmark_, problem};
}

Error TextReader::expected(std::string_view what) const {
  return error(Fault::syntax,
               position_ == text_.size()
                   ? fmt::format("expected {}, but the input ends", what)
                   : fmt::format("expected {} at character {}", what, position_ + 1));
}

template <class T>
void append_list(std::string& text, std::span<const T> numbers) {
  const size_t start = text.size();
  text.resize(start + (numbers.size() + 1) * kLongestNumber);
  char* out = &text[start];
  for (char separator = '['; const T number : numbers) {
    *out++ = std::exchange(separator, ',');
    out = write_number(out, number);
  }
  *out++ = ']';
  text.resize(out - text.data());
}
template void append_list(std::string&, std::span<const float>);
template void append_list(std::string&, std::span<const double>);

}  // namespace fg
