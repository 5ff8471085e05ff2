#pragma once

#include <fmt/core.h>

#include <string>

namespace jitlens::test {

enum class Version : bool { Faulty, Repaired };

/// A script whose `total` reads `price`, on line 4 plus `lines_above`, from objects with many property orders or with
/// one.
inline std::string shop_script(Version version, std::size_t lines_above = 0, std::string_view total = "total") {
  return std::string(lines_above, '\n') + fmt::format(R"(const {{ '{1}': total }} = {{ '{1}'(items) {{
  let sum = 0;
  for (let i = 0; i < items.length; i++) {{
    sum = (sum + items[i].price) | 0;
  }}
  return sum;
}} }};
const makers = [
  (n) => ({{ price: n, id: 1, sku: 2 }}),
  (n) => ({{ price: n, sku: 2, id: 1 }}),
  (n) => ({{ id: 1, price: n, sku: 2 }}),
  (n) => ({{ id: 1, sku: 2, price: n }}),
  (n) => ({{ sku: 2, price: n, id: 1 }}),
];
const items = [];
for (let n = 0; n < 500; n++) items.push(makers[{0}](n));
for (const end = Date.now() + 400; Date.now() < end;) for (let i = 0; i < 1000; i++) total(items);
console.log('\x1b[32mtotal\x1b[0m', total(items));
)",
                                                      version == Version::Faulty ? "n % 5" : "0", total);
}

}  // namespace jitlens::test
