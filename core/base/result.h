#pragma once

#include <fmt/format.h>
#include <tl/expected.hpp>

#include <string>
#include <utility>

namespace jitlens {

/// Why something could not be done, as one message for the user: the file, the cause and what to do.
struct Error {
  std::string message;
};

template <typename Value = void>
using Result = tl::expected<Value, Error>;

template <typename... Arguments>
tl::unexpected<Error> fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  return tl::unexpected(Error{fmt::format(format, std::forward<Arguments>(arguments)...)});
}

inline tl::unexpected<Error> fail(Error error) {
  return tl::unexpected(std::move(error));
}

}  // namespace jitlens
