#include "views/shared/context.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>

#include "core/base/unicode.h"
#include "core/present/present.h"
#include "views/shared/strings.h"

namespace jitlens::views {

QString request_title(const LoadRequest& request) {
  if (request.paths.empty()) return request.texts.empty() ? QString() : to_qt(request.texts.front().name);
  const QString path = QDir::cleanPath(QDir().absoluteFilePath(from_path(request.paths.front())));
  const QString first =
      request.paths.front() == "-" ? "Standard input" : to_qt(printable(QFileInfo(path).fileName().toStdString()));
  return request.paths.size() == 1 ? first : first + QString(" and %1 more").arg(request.paths.size() - 1);
}

void Host::copy(const QString& text, const QString& what) {
  QGuiApplication::clipboard()->setText(text);
  Q_EMIT notify("Copied " + what);
}

Context::Context(Host& host, LoadRequest request, std::shared_ptr<const Recording> recording, present::Scope scope)
    : host_(host), request_(std::move(request)), recording_(std::move(recording)), scope_(scope) {}

void Context::go_to_source(const Place& place) {
  if (const Position source = present::location_of(*recording_, place).shown()) navigator_.go(source);
}

void Context::set_scope(const present::Scope& scope) {
  if (scope == scope_) return;
  scope_ = scope;
  Q_EMIT scope_changed();
}

void Context::set_time_range(std::optional<TimeRange> range) {
  present::Scope scope = scope_;
  scope.time = range;
  set_scope(scope);
}

void Context::show_whole_run() {
  present::Scope scope = scope_;
  scope.time.reset();
  scope.thread = {};
  set_scope(scope);
}

void Context::reload() {
  Q_EMIT host_.open(request_, KeepPlace::Yes);
}

void Context::analyse_range(std::optional<TimeRange> range) {
  LoadRequest request = request_;
  request.options.range = range;
  Q_EMIT host_.open(request, KeepPlace::Yes);
}

}  // namespace jitlens::views
