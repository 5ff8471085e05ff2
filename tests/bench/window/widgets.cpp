#include <fmt/core.h>

#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>

#include "tests/bench/window/timing.h"
#include "tests/views/support/window_driver.h"

namespace jitlens::test {
namespace {

struct EmptyContext {
  views::Host host;
  views::Context context{host, {}, std::make_shared<const Recording>()};
};

present::Table large_table() {
  std::vector<std::uint32_t> rows(100000);
  for (std::uint32_t scattered = 1; std::uint32_t& row : rows)
    row = (scattered = scattered * 1664525U + 1013904223U) >> 8U;
  return present::TableBuilder(std::move(rows))
      .column({"", "Function", present::Look::Name},
              [](std::uint32_t row) { return fmt::format("visitNode{:x}", row); })
      .column({"", "Time", present::Look::Share}, [](std::uint32_t row) { return row % 1000 / 1000.0; })
      .column({"", "Tier"}, [](std::uint32_t row) { return row % 2 == 0 ? "TurboFan" : "Baseline"; })
      .column({"", "Where", present::Look::Path},
              [](std::uint32_t row) { return fmt::format("checker{}.js:{}", row % 50, row % 9999); })
      .build();
}

void add_list_benchmark(const std::string& name, const std::function<void(views::ListView&, int)>& act) {
  add_interaction("100000_rows/" + name, 12, [act](benchmark::State& state) {
    EmptyContext empty;
    views::ListView list(empty.context);
    list.resize(600, 800);
    list.show();
    list.set_table(large_table());
    settle();
    time_interaction(state, [&](int iteration) { act(list, iteration); });
  });
}

// `count` statements with a mark in each.
void add_text_benchmarks(const std::string& name, std::uint32_t count, char separator) {
  const auto with_view = [=](const std::function<void(views::TextView&, const std::function<void()>& open)>& use) {
    const std::string statement = std::string("sum += item.price * rate(\"é\", 12);\t/* per item */") + separator;
    std::string text;
    present::Annotations annotations;
    for (std::uint32_t index = 0; index < count; ++index) {
      const auto begin = static_cast<std::uint32_t>(text.size() + statement.find("price"));
      annotations.marks.push_back({begin, begin + 5, static_cast<present::Tone>(2 + index % 3), SiteId(index)});
      text += statement;
    }
    EmptyContext empty;
    views::TextView view(empty.context);
    view.resize(1100, 850);
    view.show();
    settle();
    use(view, [&] {
      view.set_text(std::make_shared<const SourceText>(text), annotations, "source.js");
      view.go_to_byte(text.size() - statement.size());
    });
  };
  const auto painted = [] { return true; };
  add_interaction(name + "/open_at_end", 3, [=](benchmark::State& state) {
    with_view([&](views::TextView&, const auto& open) { time_interaction(state, [&](int) { open(); }, painted); });
  });
  add_interaction(name + "/scroll", 200, [=](benchmark::State& state) {
    with_view([&](views::TextView& view, const auto& open) {
      open();
      settle();
      QScrollBar* bar = separator == '\n' ? view.verticalScrollBar() : view.horizontalScrollBar();
      time_interaction(state, [&](int) { bar->setValue(bar->value() - bar->pageStep() / 3); }, painted);
    });
  });
}

}  // namespace

void add_widget_benchmarks() {
  for (const int column : {0, 1}) {
    add_list_benchmark(column == 0 ? "sort_by_name" : "sort_by_number", [column](views::ListView& list, int) {
      // Every third click only restores the table's own order, so the worst time is the one to read.
      Q_EMIT list.rows().horizontalHeader()->sectionClicked(column);
    });
  }
  add_list_benchmark("filter", [](views::ListView& list, int turn) { list.set_filter(QString("node %1").arg(turn)); });
  add_list_benchmark("scroll",
                     [](views::ListView& list, int turn) { list.rows().verticalScrollBar()->setValue(turn * 999); });
  add_text_benchmarks("200000_lines", 200000, '\n');
  add_text_benchmarks("10_MB_line", 200000, ' ');
}

}  // namespace jitlens::test
