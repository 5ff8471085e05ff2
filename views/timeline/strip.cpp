#include "views/timeline/strip.h"

#include <set>

#include "views/shared/controls.h"
#include "views/shared/job.h"
#include "views/shared/shades.h"
#include "views/shared/strings.h"
#include "views/timeline/lanes_view.h"
#include "views/timeline/life_steps.h"

namespace jitlens::views {
namespace {

// Above the lanes stands the current function's life, or the legend while there is none, and the chosen range.
class TimelineStrip : public QWidget {
 public:
  TimelineStrip(Context& context, present::Timeline outline)
      : context_(context),
        has_lives_(present::has_lives(context.recording())),
        lanes_(new LanesView(context, std::move(outline), has_lives_)) {
    auto* head = new QWidget;
    head->setFixedHeight(fontMetrics().height() + 14);
    auto* row = padded<QHBoxLayout>(head, {12, 2, 14, 2}, 12);
    add_widgets(*row, {{legend_, 1}, {steps_, 1}, {failure_, 1}, {hint_}, {analyse_}, {clear_}});
    show_in_head(legend_);
    hint_->setFont(legend_->font());
    for (QToolButton* const button : {analyse_, clear_}) button->setProperty("look", "chip");
    analyse_->setObjectName("analyse_range");
    add_widgets(*tight_column(this), {{head}, {lanes_}});
    setFocusProxy(lanes_);

    connect(&context, &Context::scope_changed, this, &TimelineStrip::follow_scope);
    connect(&context.navigator(), &Navigator::moved, this, &TimelineStrip::follow_place);
    follow_scope();
  }

 private:
  void follow_scope() {
    present::Scope scope = context_.scope();
    const std::optional<TimeRange> range = std::exchange(scope.time, std::nullopt);
    hint_->setVisible(!range);
    for (QToolButton* const button : {analyse_, clear_}) button->setVisible(range.has_value());
    if (range) clear_->setText(caption_after_icon(to_qt("Only " + present::range_text(*range))));
    if (std::exchange(loaded_scope_, scope) == scope) return;
    timeline_job_.start(
        [&recording = context_.recording(), scope](Progress&) { return present::timeline(recording, scope); },
        [this](present::Timeline timeline) { show_timeline(std::move(timeline)); },
        [this](const Error& error) {
          loaded_scope_.reset();
          lanes_->set_timeline(present::timeline_outline(context_.recording()));
          show_failure("The timeline cannot be shown. ", error);
        });
  }

  void show_timeline(present::Timeline timeline) {
    std::set<present::ShadeKey> keys;
    for (const present::Lane& lane : timeline.lanes) {
      for (const present::Series& series : lane.series) keys.insert(series.key);
    }
    legend_->set_keys({keys.begin(), keys.end()});
    lanes_->set_timeline(std::move(timeline));
    show_in_head(steps_->life().function ? static_cast<QWidget*>(steps_) : legend_);
  }

  // The life stays while the user looks at its own steps, although some of those are in other functions' code.
  void follow_place(const Place& place) {
    const FunctionId function = present::function_of(context_.recording(), place);
    if (!has_lives_ || !function) return;
    const present::Life& life = steps_->life();
    const bool is_own_step = std::ranges::count(life.steps, place, &present::LifeStep::place) > 0;
    if (function == life.function || is_own_step) return life_job_.cancel();
    life_job_.start(
        [&recording = context_.recording(), function](Progress&) { return present::life_of(recording, function); },
        [this](present::Life made) {
          lanes_->set_life(made);
          steps_->set_life(std::move(made));
          show_in_head(steps_);
        },
        [this](const Error& error) {
          lanes_->set_life({});
          steps_->set_life({});
          show_failure("This function's life cannot be shown. ", error);
        });
  }

  void show_failure(const QString& what, const Error& error) {
    failure_->set_text(what + to_qt(error.message));
    show_in_head(failure_);
  }

  void show_in_head(const QWidget* shown) {
    for (QWidget* part : std::initializer_list<QWidget*>{legend_, steps_, failure_}) part->setVisible(part == shown);
  }

  Context& context_;
  Job timeline_job_{context_.shared_recording()};
  Job life_job_{context_.shared_recording()};
  std::optional<present::Scope> loaded_scope_;
  bool has_lives_;
  LanesView* lanes_;
  LifeSteps* steps_ = new LifeSteps(context_);
  ShadeLegend* legend_ = new ShadeLegend;
  ElidedLabel* failure_ = new ElidedLabel(Qt::ElideRight, Role::Text);
  QLabel* hint_ = plain_label("Drag to filter", "muted");
  QToolButton* analyse_ = tool_button("search", "Analyse anew", "Also find what is too small to show in the whole run",
                                      [this] { context_.analyse_range(context_.scope().time); });
  QToolButton* clear_ =
      tool_button("x", "Clear", "Show the whole run again (Esc)", [this] { context_.set_time_range({}); });
};

}  // namespace

std::unique_ptr<QWidget> make_timeline(Context& context) {
  present::Timeline outline = present::timeline_outline(context.recording());
  if (outline.lanes.empty()) return nullptr;
  return std::make_unique<TimelineStrip>(context, std::move(outline));
}

}  // namespace jitlens::views
