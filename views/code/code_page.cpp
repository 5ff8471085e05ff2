#include "views/code/code_page.h"

#include <QSplitter>

#include "core/present/present.h"

namespace jitlens::views {

QSplitter* CodePage::make_method_panes() {
  source_ = new SourcePane(context_);
  bytecode_ = new BytecodePane(context_);
  auto* const splitter = new QSplitter;
  splitter->addWidget(source_);
  splitter->addWidget(bytecode_);
  splitter->setSizes({5500, 4500});
  follow_marks(source_->view());
  follow_marks(bytecode_->view());
  connect(source_, &SourcePane::line_chosen, this, [this](const Position& position) { choose(position, true); });
  connect(bytecode_, &BytecodePane::bytecode_chosen, this, [this](const BytecodePlace& place) { choose(place, true); });
  return splitter;
}

void CodePage::follow_marks(TextView& view) {
  connect(&view, &TextView::chosen, this, &CodePage::choose);
}

void CodePage::choose(const Place& place, bool is_step) {
  chosen_ = place;
  context_.navigator().visit(place, is_step);
}

void CodePage::show_bytecode(const BytecodePlace& place) {
  bytecode_->show_place(place);
  const Function& function = context_.recording().functions[place.function];
  const Position position = present::location_of(context_.recording(), place).logged;
  source_->show_positions({position ? position : function.location.logged}, function.name);
}

}  // namespace jitlens::views
