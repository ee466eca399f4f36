#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/error.h"

namespace fg {

// Reads `prefix:[1, 2, …]` piece by piece, allowing spaces between the pieces.
class TextReader {
 public:
  TextReader(std::string_view type, std::string_view text) : type_(type), text_(text) {}

  // What stands before a colon, if the text does not start with a bracket.
  std::optional<std::string_view> prefix();

  bool accept(char symbol);
  void expect(char symbol);
  void expect_end();

  // Reads a bracketed list into `numbers`, and returns its length, which may be more than fit.
  template <class T>
  size_t list(std::span<T> numbers);

  // For errors to name; 0 for none.
  void set_landmark(int landmark) { landmark_ = landmark; }
  Error error(Fault fault, std::string_view problem) const;

 private:
  template <class T>
  T number();
  void skip_spaces();
  Error expected(std::string_view what) const;

  std::string_view type_;
  std::string_view text_;
  size_t position_ = 0;
  int landmark_ = 0;
};

// With the fewest digits that read back to the same bits. The numbers must be finite.
template <class T>
void append_list(std::string& text, std::span<const T> numbers);

}  // namespace fg
