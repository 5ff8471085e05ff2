#include "core/model/jvm_names.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/base/unicode.h"

namespace jitlens::jvm {
namespace {

std::string take_type(std::string_view& descriptor) {
  static constexpr std::string_view kLetters = "BCDFIJSZV";
  static constexpr std::array kPrimitives{"byte", "char", "double", "float", "int", "long", "short", "boolean", "void"};
  std::string brackets;
  while (take_prefix(descriptor, "[")) brackets += "[]";
  if (take_prefix(descriptor, "L")) {
    return std::string(after_last(after_last(take_until(descriptor, ';'), '/'), '.')) + brackets;
  }
  if (descriptor.empty()) return brackets;
  const std::size_t primitive = kLetters.find(descriptor.front());
  descriptor.remove_prefix(1);
  return (primitive == std::string_view::npos ? "?" : kPrimitives[primitive]) + brackets;
}

// No Java identifier starts with a digit, so one after a slash starts the number of a hidden class.
std::size_t hidden_suffix(std::string_view name) {
  for (std::size_t at = name.find('/'); at != std::string_view::npos; at = name.find('/', at + 1)) {
    if (at + 1 < name.size() && is_digit(name[at + 1])) return at;
  }
  return std::string_view::npos;
}

}  // namespace

void append_unescaped(std::string_view logged, std::string& out) {
  for (std::size_t at = logged.find('\\'); at != std::string_view::npos; at = logged.find('\\')) {
    out += logged.substr(0, at);
    logged.remove_prefix(at);
    const std::string spelled = take_utf16_escapes(logged);
    out += spelled.empty() ? "\\" : spelled;
    if (spelled.empty()) logged.remove_prefix(1);
  }
  out += logged;
}

void append_class_name(std::string_view logged, std::string& out) {
  const std::size_t start = out.size();
  append_unescaped(logged, out);
  for (std::size_t at = start; at < out.size(); ++at) {
    if (out[at] == '/' && !(at + 1 < out.size() && is_digit(out[at + 1]))) out[at] = '.';
    // Replay files and descriptors have "+0x" for "/0x".
    if (out[at] == '+' && out.compare(at, 3, "+0x") == 0) out[at] = '/';
  }
}

bool is_generated_class(std::string_view class_name) {
  return contains(class_name, "/") || contains(class_name, "$$Lambda") || contains(class_name, "$Proxy") ||
         class_name.starts_with("java.lang.invoke.LambdaForm$") || class_name.starts_with('@') ||
         class_name.starts_with('[') || contains(class_name, ".reflect.Generated");
}

bool is_jdk_class(std::string_view class_name) {
  static constexpr std::array<std::string_view, 7> kPackages{"java.",    "javax.",       "jdk.",        "sun.",
                                                             "com.sun.", "org.w3c.dom.", "org.xml.sax."};
  return class_name.starts_with('[') || class_name.starts_with('@') ||
         std::ranges::any_of(kPackages, [&](std::string_view package) { return class_name.starts_with(package); });
}

std::string stable_name(std::string_view name) {
  const std::string_view whole_holder = holder_of(name);
  std::string_view holder = whole_holder.substr(0, hidden_suffix(whole_holder));
  for (const std::string_view mark : {"$$Lambda", "$Proxy", "MethodAccessor", "ConstructorAccessor"}) {
    const std::size_t at = holder.rfind(mark);
    if (at != std::string_view::npos && holder.find_first_not_of("$0123456789", at + mark.size()) >= holder.size()) {
      holder = holder.substr(0, at + mark.size());
    }
  }
  return std::string(holder).append(name.substr(whole_holder.size()));
}

std::string parameter_list(std::string_view descriptor) {
  if (!take_prefix(descriptor, "(")) return {};
  std::string list = "(";
  while (!descriptor.empty() && descriptor.front() != ')') {
    if (list.size() > 1) list += ", ";
    list += take_type(descriptor);
  }
  return list + ")";
}

std::string readable_class(std::string_view class_name) {
  return class_name.starts_with('[') ? take_type(class_name) : std::string(class_name);
}

}  // namespace jitlens::jvm
