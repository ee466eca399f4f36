#include "gaussian/text.h"

#include <dragonbox/dragonbox.h>
#include <fmt/compile.h>

#include <charconv>

namespace fg {
namespace {

constexpr size_t kLongestNumber = 26;

template <class T>
void read_nine(TextReader& reader, std::span<T> numbers) {
  const size_t count = reader.list(numbers);
  if (count != numbers.size()) {
    throw reader.error(Fault::syntax, fmt::format("expected 9 numbers, not {}", count))
        .with_hint("Write a Gaussian as [m1,m2,m3,s11,s12,s13,s22,s23,s33].");
  }
}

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

template <class T>
char* write_list(char* out, std::span<const T> numbers) {
  char separator = '[';
  for (const T number : numbers) {
    *out++ = std::exchange(separator, ',');
    out = write_number(out, number);
  }
  *out = ']';
  return out + 1;
}

// `write` is given room for so many numbers, and returns where it ended.
template <class Write>
void append(std::string& text, size_t numbers, Write write) {
  const size_t start = text.size();
  text.resize(start + (numbers + 1) * kLongestNumber);
  text.resize(write(&text[start]) - text.data());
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
  append(text, numbers.size(), [&](char* out) { return write_list(out, numbers); });
}
template void append_list(std::string&, std::span<const float>);

Gaussian parse_gaussian(std::string_view text) {
  TextReader reader("gaussian3", text);
  std::array<double, Gaussian::kNumbers> numbers{};
  read_nine<double>(reader, numbers);
  reader.expect_end();
  return validated(Gaussian::from(numbers));
}

std::string to_text(const Gaussian& gaussian) {
  std::string text;
  append_list<double>(text, gaussian.numbers());
  return text;
}

Face parse_face(std::string_view text) {
  TextReader reader("facefeature", text);
  const auto prefix = reader.prefix();
  const Recipe recipe = prefix ? recipe_named(*prefix) : Recipe::colour;
  std::array<float, kFaceNumbers> numbers{};
  size_t count = 0;
  reader.expect('[');
  do {
    reader.set_landmark(static_cast<int>(count + 1));
    if (count == kLandmarks) throw reader.error(Fault::syntax, "expected only 25 landmarks");
    read_nine(reader, std::span(&numbers[count++ * Gaussian::kNumbers], Gaussian::kNumbers));
  } while (reader.accept(','));
  reader.expect(']');
  reader.set_landmark(0);
  reader.expect_end();
  if (count != kLandmarks) {
    throw reader.error(Fault::syntax, fmt::format("expected 25 landmarks, not {}", count));
  }
  return {recipe, numbers};
}

std::string to_text(const Face& face) {
  std::string text =
      face.recipe() == Recipe::colour ? "" : fmt::format("{}:", name_of(face.recipe()));
  const auto numbers = face.numbers();
  append(text, numbers.size(), [&](char* out) {
    for (size_t i = 0; i < numbers.size(); i += Gaussian::kNumbers) {
      *out = i == 0 ? '[' : ',';
      out = write_list(out + 1, std::span(&numbers[i], Gaussian::kNumbers));
    }
    return out;
  });
  return text += ']';
}

}  // namespace fg
