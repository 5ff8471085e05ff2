#include "views/shared/long_names.h"

#include <QRegularExpression>

#include <utility>

namespace jitlens::views {
namespace {

constexpr QChar kMayBreak{u'\u200b'};
constexpr QChar kMayNotBreak{u'\u2060'};
// The narrowest pane has room for this many characters.
constexpr qsizetype kLongestUnbroken = 27;

// The $ of an anonymous class is no boundary, since its number alone would say nothing.
bool starts_qualifier(QStringView name, qsizetype at) {
  return name[at - 1] == '.' || name[at - 1] == '/' || (name[at - 1] == '$' && name[at].isLetter());
}

QString elided_qualified(const QFontMetrics& metrics, QString owner, const QString& separator, const QString& member,
                         int width) {
  const int room = width - metrics.horizontalAdvance(separator + member);
  if (metrics.horizontalAdvance(owner) <= room) return owner + separator + member;
  for (qsizetype at = 1; at < owner.size(); ++at) {
    if (!starts_qualifier(owner, at)) continue;
    owner.remove(0, std::exchange(at, 0));
    if (metrics.horizontalAdvance("…" + owner) <= room) return "…" + owner + separator + member;
  }
  owner = metrics.elidedText(owner, Qt::ElideRight, room);
  return owner.size() > 3 ? owner + separator + member : metrics.elidedText("…" + member, Qt::ElideRight, width);
}

bool starts_part(QStringView word, qsizetype at) {
  if (!word[at].isLetter()) return false;
  const QChar before = word[at - 1];
  const bool is_extension = before == '.' && word.count('.') == 1;
  return !is_extension && QStringView(u":$_./").contains(before);
}

// A part that is far too long by itself is divided at a capital.
bool splits_part(QStringView word, qsizetype part_start, qsizetype at) {
  constexpr qsizetype kLongestPart = 34;
  if (at - part_start < kLongestPart / 2 || !word[at].isUpper() || !word[at - 1].isLower()) return false;
  qsizetype end = at;
  while (end < word.size() && end - part_start <= kLongestPart && !starts_part(word, end)) ++end;
  return end - part_start > kLongestPart;
}

// As in -XX:+LogCompilation, cart.js:19 and 512-bit.
bool is_joined(QStringView word, qsizetype at) {
  if (word.startsWith('-')) return !word[at - 1].isLetterOrNumber();
  return (word[at - 1] == ':' && word[at].isDigit()) || (word[at - 1] == '-' && word.front().isDigit());
}

void append_with_hints(QString& hinted, QStringView word) {
  const bool may_break = word.size() > kLongestUnbroken && !word.startsWith('-');
  for (qsizetype at = 0, part_start = 0; at < word.size(); ++at) {
    if (at > 0 && may_break && (starts_part(word, at) || splits_part(word, part_start, at))) {
      hinted += kMayBreak;
      part_start = at;
    } else if (at > 0 && is_joined(word, at)) {
      hinted += kMayNotBreak;
    }
    hinted += word[at];
  }
}

}  // namespace

QString elided_name(const QFontMetrics& metrics, const QString& name, int width) {
  static const QRegularExpression qualified(R"(^([\w$./]+)(::|\.)([\w$<>/]+)(?:(\(\))|(\(.+\)))?$)");
  if (metrics.horizontalAdvance(name) <= width) return name;
  if (const QRegularExpressionMatch parts = qualified.match(name); parts.hasMatch()) {
    const QString parameters = parts.hasCaptured(5) ? "(…)" : parts.captured(4);
    return elided_qualified(metrics, parts.captured(1), parts.captured(2), parts.captured(3) + parameters, width);
  }
  const QString constructor = name.left(name.indexOf(" {") + 1);
  const int room = width - metrics.horizontalAdvance(constructor);
  if (!constructor.isEmpty() && room < width / 2) return metrics.elidedText(name, Qt::ElideRight, width);
  return constructor + metrics.elidedText(name.mid(constructor.size()), Qt::ElideMiddle, room);
}

QString with_break_hints(const QString& text) {
  QString hinted;
  hinted.reserve(text.size() + 1);
  for (const QStringView word : text.tokenize(u' ')) {
    append_with_hints(hinted, word);
    hinted += ' ';
  }
  hinted.chop(1);
  return hinted;
}

QString without_break_hints(QString text) {
  return text.remove(kMayBreak).remove(kMayNotBreak);
}

}  // namespace jitlens::views
