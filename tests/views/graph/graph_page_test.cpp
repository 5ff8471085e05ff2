#include "views/graph/graph_page.h"

#include <gmock/gmock.h>

#include <QApplication>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QLineEdit>
#include <QMenu>
#include <QTableView>
#include <QToolButton>

#include "core/present/graphs/naming.h"
#include "tests/core/graph/graphs.h"
#include "tests/support/paths.h"
#include "tests/views/support/window_driver.h"
#include "views/shared/controls.h"

namespace jitlens::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::UnorderedElementsAre;

class GraphWindow : public testing::Test {
 protected:
  // Some of these tests put another program in its place.
  GraphWindow() { views::layout_worker() = {.program = QString::fromStdString(jitlens_path())}; }

  void paste(std::string text) { driver_.open({.texts = {{"pasted", std::move(text)}}}); }
  void open(const std::filesystem::path& path) { driver_.open({.paths = {path}}); }
  void open_example() { open(project_path("resources/examples/c2-loop")); }

  template <typename Widget>
  Widget& part(const QString& name = {}) {
    return find_visible<Widget>(driver_.current_page(), name);
  }
  views::Canvas& canvas() { return part<views::Canvas>(); }
  const present::Scene& scene() { return *dynamic_cast<views::GraphPage&>(driver_.current_page()).scene(); }
  const GraphNode& selected() {
    return node_numbered(*scene().open.graph, std::get<GraphPlace>(driver_.place()).node.value());
  }

  std::vector<std::uint32_t> drawn(bool only_lit = false) {
    std::vector<std::uint32_t> numbers;
    for (const NodeId id : scene().open.graph->nodes.ids()) {
      const bool lit = id.index() < canvas().emphasis().lit.size() && canvas().emphasis().lit[id.index()];
      if (canvas().picture()->has_box(id.index()) && (lit || !only_lit))
        numbers.push_back(scene().open.graph->nodes[id].number);
    }
    return numbers;
  }
  QPoint point_of(std::uint32_t number) {
    return canvas()
        .to_widget(canvas().picture()->line_frame(scene().open.graph->find(number).index(), 0))
        .center()
        .toPoint();
  }
  void click_node(std::uint32_t number) {
    canvas().fit();
    click(canvas(), point_of(number));
  }
  void enter(const QString& field, const QString& text) {
    click(part<QLineEdit>(field));
    part<QLineEdit>(field).selectAll();
    driver_.type(text);
    driver_.press(Qt::Key_Return);
  }
  void choose(const QString& name, const QString& item) {
    auto& box = part<QComboBox>(name);
    box.setCurrentIndex(box.findText(item, Qt::MatchContains));
    Q_EMIT box.activated(box.currentIndex());
    settle();
  }

  WindowDriver driver_;
};

TEST_F(GraphWindow, HidesDataAndMemoryAndTracesALoop) {
  paste(kCountedLoop);
  EXPECT_EQ(drawn().size(), 26U);
  click(part<QToolButton>("data"));
  click(part<QToolButton>("memory"));
  EXPECT_THAT(drawn(), UnorderedElementsAre(0, 3, 5, 20, 26, 27, 28, 29, 30, 31, 36, 37, 38, 41));

  click_row(part<views::ListView>("Loops"), "CountedLoop");
  EXPECT_THAT(drawn(true), UnorderedElementsAre(20, 26, 27, 36, 37));
  std::vector<std::uint32_t> steps;
  for (int step = 0; step < 5; ++step) {
    driver_.press(Qt::Key_Down);
    steps.push_back(selected().number);
  }
  EXPECT_THAT(steps, ElementsAre(26, 27, 36, 37, 20));
  EXPECT_EQ(driver_.details().card().title, "20 CountedLoop");

  click_row(part<views::ListView>("Loops"), "21 Phi");
  EXPECT_THAT(drawn(true), UnorderedElementsAre(21, 33));
  driver_.press(Qt::Key_Escape);
  EXPECT_THAT(drawn(true), ElementsAre());
  EXPECT_THAT(drawn(), Not(Contains(33)));
}

TEST_F(GraphWindow, ALoopThatIsDrawnIsTracedInTheSamePictureAndComesIntoView) {
  paste(kCountedLoop);
  const views::Picture* const picture = canvas().picture();
  for (int time = 0; time < 2; ++time) {
    canvas().pan({5000, 5000});
    ASSERT_FALSE(canvas().rect().contains(point_of(20)));
    click_row(part<views::ListView>("Loops"), "CountedLoop");
    EXPECT_EQ(canvas().picture(), picture);
    EXPECT_THAT(drawn(true), UnorderedElementsAre(20, 26, 27, 36, 37));
    EXPECT_TRUE(canvas().rect().contains(point_of(20)));
  }
}

TEST_F(GraphWindow, ALoopIsFramedAlikeWhicheverWasTracedBefore) {
  open_example();
  choose("phase", "Before matching");
  auto& loops = part<views::ListView>("Loops");
  const auto view_of = [&](const graph::Loop& loop) {
    click_row(loops, QString::fromStdString(graph::node_label(scene().open.graph->nodes[loop.head])));
    return canvas().to_widget(canvas().picture()->bounds());
  };
  const std::vector<graph::Loop> all = *scene().loops;
  const QRectF fresh = view_of(all.back());
  ASSERT_NE(view_of(all.front()), fresh);
  EXPECT_EQ(view_of(all.back()), fresh);
}

TEST_F(GraphWindow, RunsATypedCallAndLinksItsTableBothWays) {
  paste(kCountedLoop);
  enter("call", R"(find_node(36)->dump_bfs(2, 0, "cD"))");
  EXPECT_THAT(drawn(), UnorderedElementsAre(26, 27, 35, 36));
  auto& result = part<views::ListView>("Result");
  click_row(result, "RangeCheck");
  EXPECT_EQ(canvas().emphasis().selected, scene().open.graph->find(26).index());
  click_node(35);
  EXPECT_EQ(result.table()->place(result.current_row().value()), Place(GraphPlace{GraphId(0), 35}));

  double_click(canvas(), point_of(35));
  EXPECT_THAT(drawn(), Contains(34));
  double_click(canvas(), point_of(35));
  EXPECT_THAT(drawn(), Not(Contains(34)));
  click(part<QToolButton>("data"));
  EXPECT_EQ(part<QLineEdit>("call").text(), R"(find_node(36)->dump_bfs(2, 0, "cd+"))");
}

TEST_F(GraphWindow, FindsThePathBetweenTwoPickedNodes) {
  paste(kCountedLoop);
  click_node(10);
  QTest::mouseClick(&canvas(), Qt::LeftButton, Qt::ShiftModifier, point_of(26));
  settle();
  EXPECT_THAT(drawn(), UnorderedElementsAre(10, 24, 25, 26));
  driver_.click_button("All paths");
  EXPECT_THAT(drawn(), testing::IsSupersetOf({34, 35, 36, 37, 20}));
}

TEST_F(GraphWindow, RevealsAHitThatAFilterHides) {
  paste(kCountedLoop);
  click(part<QToolButton>("memory"));
  enter("search", "storei");
  EXPECT_EQ(selected().number, 32U);
  EXPECT_THAT(drawn(), Contains(32));
  EXPECT_THAT(drawn(), Not(Contains(22)));
}

TEST_F(GraphWindow, KeepsTheSelectionInPlaceAcrossMatching) {
  open_example();
  choose("phase", "Before matching");
  enter("search", "LoadRange");
  const QPoint before = point_of(selected().number);
  driver_.click_button("Next phase (])");
  EXPECT_EQ(selected().name, "loadRange");
  EXPECT_EQ(find_visible<views::ListView>(driver_.window(), "Graphs").current_row(), scene().open.id.index());
  EXPECT_LE((point_of(selected().number) - before).manhattanLength(), 12);
  driver_.screenshot("graph-matched");
}

TEST_F(GraphWindow, ListsThePhasesInWhichANodeChanged) {
  open_example();
  enter("search", "42");
  QContextMenuEvent right_click(QContextMenuEvent::Mouse, point_of(42), canvas().mapToGlobal(point_of(42)));
  QApplication::sendEvent(&canvas(), &right_click);
  auto& menu = find_visible<QMenu>(canvas());
  const QList<QAction*> actions = menu.actions();
  const auto history = std::ranges::find(actions, "Phases in which it changed", &QAction::text);
  ASSERT_NE(history, actions.end());
  (*history)->trigger();
  menu.close();
  settle();
  click_row(part<views::ListView>("History"), "After matching");
  EXPECT_EQ(selected().name, "loadRange");
  driver_.screenshot("graph-history");
}

TEST_F(GraphWindow, ShowsChangesAndBlocks) {
  open_example();
  driver_.screenshot("graph-first");
  EXPECT_EQ(drawn().size(), 125U);
  driver_.click_button("Cut long edges, as in a large graph");
  EXPECT_LT(drawn().size(), 115U);
  driver_.screenshot("graph-compact");
  choose("phase", "Iter GVN 1");
  choose("compared", "previous");
  EXPECT_THAT(lines_of(part<views::ListView>("Changes")), Contains(HasSubstr("removed")));
  click_row(part<views::ListView>("Changes"), "removed");
  EXPECT_EQ(scene().open.id, GraphId(1));
  EXPECT_TRUE(scene().diagram->boxes[canvas().emphasis().selected.value()].hollow);
  driver_.screenshot("graph-changes");

  choose("compared", "No diff");
  choose("phase", "Final Code");
  driver_.click_button("Show basic blocks");
  EXPECT_EQ(canvas().picture()->diagram().boxes.size(), scene().open.graph->blocks.size());
  click_row(part<views::ListView>("Loops"), "main");
  driver_.screenshot("graph-blocks");
}

TEST_F(GraphWindow, LeadsFromALoopToItsSource) {
  open_example();
  choose("phase", "PhaseIdealLoop 2");
  click_row(part<views::ListView>("Loops"), "Work.java:2");
  driver_.screenshot("graph-loop-all");
  click(part<QToolButton>("data"));
  click(part<QToolButton>("memory"));
  click_row(part<views::ListView>("Loops"), "Work.java:2");
  driver_.screenshot("graph-loop");
  click_link<Position>(driver_.details());
  EXPECT_EQ(driver_.current_page().windowTitle(), "Work.java");
  EXPECT_THAT(current_line_text(part<views::TextView>()), HasSubstr("data[i]"));
  click_row(driver_.list("Graphs"), "Before matching");
  EXPECT_EQ(driver_.current_page().windowTitle(), "Graph");
}

TEST_F(GraphWindow, AMethodWithoutALineOpensItsGraph) {
  open_example();
  driver_.page("Overview");
  driver_.go_to("nested");
  ASSERT_EQ(driver_.current_page().windowTitle(), "Graph");
  EXPECT_EQ(present::series_title(driver_.recording(), driver_.recording().graphs->graphs[scene().open.id].series),
            "Work::nested #4");
}

TEST_F(GraphWindow, AReloadTakesTheOpenMenuOfACategoryWithIt) {
  open_example();
  auto& data = part<QToolButton>("data");
  QContextMenuEvent right_click(QContextMenuEvent::Mouse, {9, 9}, data.mapToGlobal(QPoint(9, 9)));
  QApplication::sendEvent(&data, &right_click);
  EXPECT_EQ(find_visible<QMenu>(data).actions().back()->text(), "Visit only these");
  driver_.context().reload();
  settle();
  EXPECT_EQ(QApplication::activePopupWidget(), nullptr);
}

TEST_F(GraphWindow, AShortResultIsWholeAboveItsNote) {
  open_example();
  driver_.window().resize(1280, 720);
  choose("phase", "Final Code");
  enter("call", R"(find_node(172)->dump_bfs(20, find_node(172), "c+A"))");
  const QTableView& rows = part<views::ListView>("Result").rows();
  EXPECT_GE(rows.viewport()->height(), rows.rowHeight(0));
  driver_.screenshot("graph-short-result");
}

TEST_F(GraphWindow, ZoomsAtTheCursorPansAndExports) {
  paste(kCountedLoop);
  const QPoint node = point_of(26);
  canvas().zoom(2, node);
  EXPECT_LE((point_of(26) - node).manhattanLength(), 2);
  drag(canvas(), node, node + QPoint(40, 30));
  EXPECT_LE((point_of(26) - node - QPoint(40, 30)).manhattanLength(), 3);
  EXPECT_NO_THROW(part<QWidget>("minimap"));
  const ScratchFolder folder;
  canvas().export_to(QString::fromStdString(folder.path() / "loop.svg"));
  settle();
  EXPECT_THAT(text_of(folder.path() / "loop.svg"), HasSubstr("26 RangeCheck"));
}

TEST_F(GraphWindow, LivesAndSaysSoWhenTheLayoutCrashesOrHangs) {
  const views::LayoutWorker real = views::layout_worker();
  views::layout_worker() = {.program = "sh", .arguments = {"-c", "kill -KILL $$"}};
  paste(kCountedLoop);
  EXPECT_THAT(find_visible<views::EmptyState>(canvas()).text().toStdString(), HasSubstr("crashed"));
  views::layout_worker() = {.program = "sleep", .arguments = {"30"}, .patience = std::chrono::milliseconds(200)};
  driver_.click_button("Try again");
  EXPECT_THAT(find_visible<views::EmptyState>(canvas()).text().toStdString(), HasSubstr("did not finish"));
  views::layout_worker() = real;
  driver_.click_button("Try again");
  EXPECT_EQ(drawn().size(), 26U);

  // A layout that was made before needs no worker.
  click(part<QToolButton>("data"));
  views::layout_worker() = {.program = "false"};
  driver_.click_button("Whole graph");
  EXPECT_EQ(drawn().size(), 26U);
}

TEST_F(GraphWindow, CancelsALayout) {
  paste(kCountedLoop);
  views::layout_worker() = {.program = "sleep", .arguments = {"30"}};
  part<QToolButton>("data").click();
  QToolButton* cancel = nullptr;
  ASSERT_TRUE(QTest::qWaitFor([&] {
    for (QToolButton* button : canvas().findChildren<QToolButton*>()) {
      if (button->accessibleName() == "Cancel" && button->isVisible()) cancel = button;
    }
    return cancel != nullptr;
  }));
  QTest::mouseClick(cancel, Qt::LeftButton);
  EXPECT_THAT(find_visible<views::EmptyState>(canvas()).text().toStdString(), HasSubstr("cancelled"));
}

TEST_F(GraphWindow, AStubInALargeGraphLeadsToItsNode) {
  SKIP_WITHOUT_CORPUS();
  open(corpus_path("c2/ladder/00299-ideal.xml.xz"));
  driver_.screenshot("graph-300");
  canvas().zoom(0.51, {300, 0});
  driver_.screenshot("graph-300-far");
  open(corpus_path("c2/ladder/03410-ideal.xml.xz"));
  driver_.screenshot("graph-3000");
  const views::Picture& picture = *canvas().picture();
  const auto stub = std::ranges::find_if(picture.layout().stubs, [&](const graph::Stub& each) {
    return each.more == 0 && !picture.has_box(picture.far_end(each)) &&
           QRectF(50, 50, 400, 300).contains(canvas().to_widget(views::to_qt(each.frame)));
  });
  ASSERT_NE(stub, picture.layout().stubs.end());
  const std::uint32_t constant = picture.far_end(*stub);
  click(canvas(), canvas().to_widget(views::to_qt(stub->frame)).center().toPoint());
  EXPECT_EQ(selected().role, NodeRole::Constant);
  EXPECT_TRUE(canvas().picture()->has_box(constant));
  click_row(part<views::ListView>("Loops"), "Loop");
  driver_.screenshot("graph-3000-loop");
  driver_.press(Qt::Key_Escape);
  canvas().zoom(0.5, {300, 200});
  driver_.screenshot("graph-3000-far");
}

}  // namespace
}  // namespace jitlens::test
