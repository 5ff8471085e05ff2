#include "core/hotspot/jfr/buffer_allocations.h"

#include <gtest/gtest.h>

#include <array>
#include <random>

namespace jitlens::hotspot::jfr {
namespace {

TEST(BufferAllocations, AddsUpThoseOfOnePlaceAndTime) {
  BufferAllocations allocations(100);
  for (const std::uint64_t ticks : {0, 99, 100}) allocations.add({{.stack = 1}, ticks, 8});
  allocations.add({{.stack = 2}, 50, 3});
  std::vector<std::uint64_t> bytes;
  for (const BufferAllocations::Row& row : allocations.finish()) bytes.push_back(row.bytes);
  EXPECT_EQ(bytes, (std::vector<std::uint64_t>{16, 3, 8}));
}

TEST(BufferAllocations, KeepsTheSumAndTheSharesOfVeryMany) {
  BufferAllocations allocations(1);
  std::minstd_rand random(std::random_device{}());
  std::array<std::uint64_t, 3> truth{};
  for (std::uint64_t ticks = 0; ticks < 200'000; ++ticks) {
    const std::uint64_t type = random() % truth.size();
    const std::uint64_t bytes = (type + 1) * (random() % 1000 + 1);
    truth[type] += bytes;
    allocations.add({{.stack = random(), .type = type}, ticks, bytes});
  }
  const std::vector<BufferAllocations::Row> rows = allocations.finish();
  std::array<std::uint64_t, 3> kept{};
  for (const BufferAllocations::Row& row : rows) kept[row.place.type] += row.bytes;
  const std::uint64_t whole = truth[0] + truth[1] + truth[2];
  EXPECT_LE(rows.size(), 4001U);
  EXPECT_EQ(kept[0] + kept[1] + kept[2], whole);
  for (std::size_t type = 0; type < truth.size(); ++type)
    EXPECT_NEAR(kept[type], truth[type], static_cast<double>(whole) / 25);
}

}  // namespace
}  // namespace jitlens::hotspot::jfr
