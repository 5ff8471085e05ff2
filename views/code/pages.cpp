#include "views/code/pages.h"

#include <QSplitter>

#include "core/present/lookup.h"
#include "views/code/machine_code_page.h"

namespace jitlens::views {
namespace {

/// A method's source beside its bytecode, for any log whose classes can be found.
class BytecodePage : public CodePage {
 public:
  explicit BytecodePage(Context& context) : CodePage(context, "Bytecode", "binary") {}

  Fit fit(const Place& place) const override {
    if (std::holds_alternative<BytecodePlace>(place)) return Fit::Home;
    return is_own(place) || present::bytecode_place(context().recording(), place) ? Fit::CanShow : Fit::None;
  }

  void show_place(const Place& place) override {
    if (panes_ == nullptr) {
      panes_ = make_method_panes();
      tight_column(this)->addWidget(panes_);
      arrange();
    }
    const std::optional<BytecodePlace> at = present::bytecode_place(context().recording(), place);
    if (const auto* const position = std::get_if<Position>(&place)) {
      source().show_positions({*position});
      bytecode().show_place(at.value_or(BytecodePlace{bytecode().function()}), position->line);
    } else if (at) {
      show_bytecode(*at);
    }
  }

 protected:
  void showEvent(QShowEvent* event) override {
    Page::showEvent(event);
    if (panes_ != nullptr) return;
    const Recording& recording = context().recording();
    const std::vector<FunctionId> hottest = present::functions_by_heat(recording);
    const auto own =
        std::ranges::find(hottest, Owner::User, [&](FunctionId id) { return recording.functions[id].owner; });
    const Place& current = context().navigator().current();
    show_place(fit(current) != Fit::None ? current : own != hottest.end() ? *own : hottest.front());
  }

  void resizeEvent(QResizeEvent* event) override {
    Page::resizeEvent(event);
    arrange();
  }

 private:
  /// Side by side in a narrow page, both would lose the notes at the ends of their lines.
  void arrange() {
    constexpr int kWidthForTwoColumns = 1100;
    if (panes_ != nullptr) panes_->setOrientation(width() >= kWidthForTwoColumns ? Qt::Horizontal : Qt::Vertical);
  }

  QSplitter* panes_ = nullptr;
};

}  // namespace

Pages make_code_pages(Context& context) {
  const Recording& recording = context.recording();
  Pages pages;
  if (present::has_bytecode(recording)) pages.push_back(std::make_unique<BytecodePage>(context));
  if (recording.listings) pages.push_back(std::make_unique<MachineCodePage>(context));
  return pages;
}

}  // namespace jitlens::views
