#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

namespace jitlens {

/// A value that is made when it is first asked for, from any thread. Copies share it.
template <typename Value>
class Lazy {
 public:
  Lazy() = default;
  explicit Lazy(std::function<Value()> make) : state_(std::make_shared<State>()) { state_->make = std::move(make); }

  explicit operator bool() const { return state_ != nullptr; }

  const Value& get() const {
    std::call_once(state_->once, [this] { state_->value.emplace(std::exchange(state_->make, nullptr)()); });
    return *state_->value;
  }

 private:
  struct State {
    std::once_flag once;
    std::function<Value()> make;
    std::optional<Value> value;
  };
  std::shared_ptr<State> state_;
};

}  // namespace jitlens
