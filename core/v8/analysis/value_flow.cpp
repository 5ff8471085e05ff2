#include "core/v8/analysis/value_flow.h"

#include <algorithm>
#include <span>
#include <tuple>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/v8/analysis/js_tokens.h"

namespace jitlens::analysis {
namespace {

template <typename Key>
std::span<const std::size_t> listed_under(const HashMap<Key, std::vector<std::size_t>>& lists, const Key& key) {
  const auto found = lists.find(key);
  return found != lists.end() ? std::span(found->second) : std::span<const std::size_t>();
}

// Values are followed by name. A container stands for its elements and a function for its results.
class ValueFlow {
 public:
  explicit ValueFlow(const JsTokens& tokens) : tokens_(tokens), scope_of_(tokens.size()), scopes_(1) {
    find_scopes();
    for (std::size_t index = 0; index < tokens.size(); ++index) add_flows_at(index);
  }

  void follow_receiver_of(const Site& site, std::size_t index) {
    std::vector<Variable> waiting;
    const auto visit = [&](const std::optional<Variable>& variable) {
      if (variable && followed_.insert(*variable).second) waiting.push_back(*variable);
    };
    visit(is_store(site.kind) ? changed_at(index) : read_at(site, index));
    while (!waiting.empty()) {
      const std::span<const std::size_t> sources = listed_under(sources_, waiting.back());
      waiting.pop_back();
      for (const std::size_t source : sources) {
        expressions_.push_back(source);
        std::ranges::for_each(values_of(source), visit);
      }
    }
  }

  // Whether the code at this token makes or changes a value that was followed.
  bool reaches(std::size_t index) const {
    const std::optional<Variable> changed = changed_at(index);
    if (!changed) {
      return std::ranges::any_of(expressions_, [&](std::size_t start) {
        const std::size_t first = tokens_[start - 1] == "return" ? start - 1 : start;
        return first <= index && index < tokens_.end_of_part(start);
      });
    }
    // A function can change what it is given.
    const auto is_followed = [&](const Variable& variable) { return followed_.contains(variable); };
    const auto takes_followed = [&](std::size_t source) { return std::ranges::any_of(values_of(source), is_followed); };
    const auto [scope, name] = *changed;
    return is_followed(*changed) || (std::ranges::count(scopes_[scope].parameters, name) > 0 &&
                                     std::ranges::any_of(listed_under(sources_, *changed), takes_followed));
  }

 private:
  // The scope that declares it, and its name. Properties and functions are in scope 0, with what is at the top level.
  using Variable = std::tuple<std::size_t, std::string_view>;
  struct Scope {
    std::size_t parent = 0;
    std::size_t end = SIZE_MAX;
    std::string_view name;
    std::vector<std::string_view> parameters;
  };

  // The first token of each part between the brackets that open here.
  std::vector<std::size_t> parts_from(std::size_t open) const {
    std::vector<std::size_t> parts;
    for (std::size_t at = open + 1; at < tokens_.partner(open); at = tokens_.end_of_part(at) + 1) parts.push_back(at);
    return parts;
  }

  // The function whose parameters start at this token, if there is one.
  std::optional<Scope> function_at(std::size_t index) const {
    const bool bracketed = tokens_[index] == "(";
    const std::size_t after = tokens_.partner(index) + 1;
    const bool arrow = tokens_[after] == "=>" && (bracketed || tokens_.is_name(index));
    if (!arrow && (!bracketed || tokens_[after] != "{" ||
                   is_one_of(tokens_[index - 1], {"if", "for", "while", "switch", "catch", "await"})))
      return std::nullopt;
    Scope scope{.end = arrow ? tokens_.end_of_part(after) : tokens_.partner(after)};
    for (const std::size_t part : bracketed ? parts_from(index) : std::vector{index})
      scope.parameters.push_back(tokens_[part]);
    std::size_t before = index - 1;
    while (is_one_of(tokens_[before], {"function", "async", "*", "=", ":"})) --before;
    if (tokens_.is_name(before)) scope.name = tokens_[before] == "constructor" ? class_name_ : tokens_[before];
    return scope;
  }

  void find_scopes() {
    std::size_t current = 0;
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
      while (index >= scopes_[current].end) current = scopes_[current].parent;
      if (tokens_[index - 1] == "class") class_name_ = tokens_[index];
      if (std::optional<Scope> scope = function_at(index)) {
        scope->parent = std::exchange(current, scopes_.size());
        for (const std::string_view parameter : scope->parameters) declared_.emplace(current, parameter);
        if (!scope->name.empty()) functions_[scope->name].push_back(current);
        scopes_.push_back(std::move(*scope));
      }
      scope_of_[index] = current;
      if (is_one_of(tokens_[index - 1], {"const", "let", "var"})) declared_.emplace(current, tokens_[index]);
    }
  }

  Variable variable_at(std::size_t index) const {
    const bool is_property = tokens_[index - 1] == "." || (tokens_[index + 1] == ":" && tokens_[index - 1] != "?");
    const bool is_function = tokens_[index + 1] == "(" && functions_.contains(tokens_[index]);
    std::size_t scope = is_property || is_function ? 0 : scope_of_[index];
    while (scope != 0 && !declared_.contains({scope, tokens_[index]})) scope = scopes_[scope].parent;
    return {scope, tokens_[index]};
  }

  // What holds the value of the operand that ends before this token: `rows` for "table.rows[i]".
  std::optional<Variable> holder_before(std::size_t index) const {
    while (is_one_of(tokens_[index - 1], {"]", ")", "."})) index = tokens_.partner(index - 1);
    return tokens_.is_name(index - 1) ? std::optional(variable_at(index - 1)) : std::nullopt;
  }

  // What holds the object of the access that ends before this token: `rows` for "table.rows[i].size".
  std::optional<Variable> receiver_before(std::size_t index) const {
    if (tokens_[index - 1] == "]") return holder_before(index);
    return tokens_[index - 2] == "." ? holder_before(index - 2) : std::nullopt;
  }

  // V8 places the first access of a statement at the statement's start.
  std::optional<Variable> read_at(const Site& site, std::size_t index) const {
    for (; index < tokens_.size() && tokens_[index] != ";"; ++index) {
      if (is_keyed(site.kind) && tokens_[index] == "[") return holder_before(index);
      if (!is_keyed(site.kind) && tokens_[index] == site.keys.front()) return receiver_before(index + 1);
    }
    return std::nullopt;
  }

  std::optional<Variable> changed_at(std::size_t index) const {
    if (tokens_.is_assignment(index) || is_one_of(tokens_[index], {"++", "--"})) return receiver_before(index);
    if (is_one_of(tokens_[index], {"defineProperty", "defineProperties", "deleteProperty", "assign"}) &&
        tokens_.is_name(index + 2))
      return holder_before(tokens_.end_of_part(index + 2));
    const std::size_t end = tokens_.end_of_part(index);
    for (std::size_t at = tokens_.start_of_part(index); at < end; at = tokens_.partner(at) + 1) {
      if (tokens_[at] == "delete" && tokens_[at - 1] != ".") return receiver_before(end);
    }
    return std::nullopt;
  }

  void add_flow(const std::optional<Variable>& to, std::size_t expression) {
    if (to) sources_[*to].push_back(expression);
  }

  void add_call(std::size_t name) {
    const std::vector<std::size_t> arguments = parts_from(name + 1);
    if (arguments.empty() || tokens_[tokens_.partner(name + 1) + 1] == "{") return;
    for (const std::size_t function : listed_under(functions_, tokens_[name])) {
      const std::vector<std::string_view>& parameters = scopes_[function].parameters;
      for (std::size_t index = 0; index < std::min(arguments.size(), parameters.size()); ++index)
        add_flow(Variable(function, parameters[index]), arguments[index]);
    }
    if (tokens_[name - 1] == "." && is_one_of(tokens_[name], {"push", "unshift", "add", "set"}))
      add_flow(holder_before(name - 1), arguments.back());
  }

  void add_flows_at(std::size_t index) {
    const std::string_view token = tokens_[index];
    if (is_one_of(token, {"=", "?\?=", "||=", "of", ":"})) add_flow(holder_before(index), index + 1);
    if (token == "return" || (token == "=>" && tokens_[index + 1] != "{"))
      add_flow(Variable(0, scopes_[scope_of_[index]].name), index + 1);
    if (tokens_.is_name(index) && tokens_[index + 1] == "(") add_call(index);
  }

  // The variables whose values the expression that starts here can have or hold.
  std::vector<Variable> values_of(std::size_t start) const {
    std::vector<Variable> values;
    for (std::size_t at = start, end = tokens_.end_of_part(start); at < end; ++at) {
      const bool is_index = tokens_[at] == "[" && at > start && (tokens_.is_name(at - 1) || tokens_[at - 1] == "]");
      // A known function's results say what becomes of its arguments.
      if (is_index || (tokens_[at] == "(" && functions_.contains(tokens_[at - 1]))) at = tokens_.partner(at);
      if (tokens_.is_name(at) && (tokens_[at + 1] != "." || tokens_[at + 3] == "(")) values.push_back(variable_at(at));
    }
    return values;
  }

  const JsTokens& tokens_;
  std::vector<std::size_t> scope_of_;  // For each token.
  std::vector<Scope> scopes_;
  std::string_view class_name_;
  HashSet<Variable> declared_;
  HashMap<std::string_view, std::vector<std::size_t>> functions_;  // Their scopes, by name.
  HashMap<Variable, std::vector<std::size_t>> sources_;  // The first tokens of the expressions that it is given.
  HashSet<Variable> followed_;
  std::vector<std::size_t> expressions_;  // Those whose values were followed.
};

}  // namespace

std::vector<Position> places_that_reach(const Recording& recording, const Site& site,
                                        std::span<const Position> places) {
  constexpr std::size_t kMostTokens = 20'000;
  if (places.empty()) return {};
  JsTokens tokens;
  tokens.add_around(recording, site.location.logged, kBytesFollowed);
  const std::optional<std::size_t> access = tokens.index_at(recording, site.location.logged);
  if (!access) return {};
  for (const Position place : places) {
    if (tokens.size() < kMostTokens) tokens.add_around(recording, place, kBytesFollowed);
  }
  ValueFlow flow(tokens);
  flow.follow_receiver_of(site, *access);
  std::vector<Position> reaching;
  std::ranges::copy_if(places, std::back_inserter(reaching), [&](Position place) {
    const std::optional<std::size_t> index = tokens.index_at(recording, place);
    return index && flow.reaches(*index);
  });
  return reaching;
}

}  // namespace jitlens::analysis
