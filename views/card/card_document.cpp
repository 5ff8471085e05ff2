#include "views/card/card_document.h"

#include <QFontMetrics>
#include <QTextCursor>
#include <QTextTable>
#include <QUrl>

#include <span>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/base/wording.h"
#include "views/shared/strings.h"
#include "views/shared/theme.h"

namespace jitlens::views {
namespace {

constexpr std::size_t kLongestSpan = 4000;
constexpr std::size_t kLongestBadge = 18;  // It is never broken across lines.
constexpr std::size_t kRowsInHover = 8;
constexpr std::size_t kRowsInPane = 300;

QTextCharFormat char_format(const QFont& font, Role role) {
  QTextCharFormat format;
  format.setFont(font);
  format.setForeground(theme().colour(role));
  return format;
}

bool is_number(const present::Text& cell) {
  const std::string text = present::plain_text(cell);
  return text.find_first_not_of("0123456789,.%<") == std::string::npos;
}

class CardWriter {
 public:
  CardWriter(const CardLayout& layout, QTextDocument& document)
      : layout_(layout), document_(document), cursor_(&document), code_font_(theme().code_font()) {
    code_font_.setPointSizeF(code_font_.pointSizeF() * 0.925);
  }

  std::vector<Place> write(const present::Card& card) {
    cursor_.beginEditBlock();
    if (!card.title.empty()) {
      begin_paragraph(0, 1.16);
      write_icon(card.tone, 17);
      write_words(card.title, char_format(theme().font(1.16, QFont::DemiBold), Role::Text));
    }
    write_paragraph(card.subtitle, 3);
    for (const present::Section& section : card.sections) {
      if (section.in_hover || !layout_.brief) write_section(section);
    }
    cursor_.endEditBlock();
    return std::move(links_);
  }

 private:
  // A fixed height keeps code, icons and prose on one baseline from cell to cell.
  static QTextBlockFormat block_format(double scale = 1) {
    QTextBlockFormat format;
    format.setLineHeight(qRound(QFontMetrics(theme().text_font()).height() * 1.19 * scale),
                         QTextBlockFormat::FixedHeight);
    return format;
  }

  void begin_paragraph(int space_above, double scale = 1) {
    // Qt ignores the top margin of a block that follows a table.
    if (QTextTable* table = std::exchange(table_above_, nullptr)) {
      QTextTableFormat above = table->format();
      above.setBottomMargin(std::exchange(space_above, 0));
      table->setFormat(above);
    }
    QTextBlockFormat format = block_format(scale);
    format.setTopMargin(cursor_.atStart() ? 0 : space_above);
    // The document starts with an empty block, and one follows each table.
    cursor_.atBlockStart() ? cursor_.setBlockFormat(format) : cursor_.insertBlock(format);
  }

  void write_words(std::string_view text, const QTextCharFormat& format) {
    cursor_.insertText(to_qt(printable(shortened(text, kLongestSpan))), format);
  }

  void write_icon(present::Tone tone, int side) {
    const QIcon sign = icon(tone);
    if (sign.isNull()) return;
    const QString name = QString("tone:%1/%2").arg(static_cast<int>(tone)).arg(side);
    document_.addResource(QTextDocument::ImageResource, QUrl(name),
                          sign.pixmap(QSize(side, side), layout_.pixel_ratio));
    QTextImageFormat image;
    image.setName(name);
    image.setWidth(side);
    image.setHeight(side);
    image.setFont(theme().font(side / 11.0));
    image.setVerticalAlignment(QTextCharFormat::AlignMiddle);
    cursor_.insertImage(image);
    cursor_.insertText(QString(QChar::Nbsp), char_format(theme().font(side / 10.0 - 0.4), Role::Text));
  }

  void write_text(const present::Text& text, Role neutral = Role::Text) {
    // Qt may break a line between an icon and its word, so a run of badges that is likely to wrap has only the words.
    const bool icons = std::ranges::count(text, true, &present::Span::icon) <= 2;
    for (const present::Span& span : text) {
      if (span.icon && icons) write_icon(span.tone, 14);
      const bool is_link = is_somewhere(span.link);
      const Role role = span.tone != present::Tone::Neutral ? role_of(span.tone) : is_link ? Role::Accent : neutral;
      QTextCharFormat format = char_format(span.code ? code_font_ : theme().text_font(), role);
      if (span.strong) format.setFontWeight(QFont::DemiBold);
      if (span.code && span.tone > present::Tone::Muted) format.setBackground(theme().tint(role, 0.1));
      if (is_link) {
        format.setAnchor(true);
        format.setAnchorHref(QString::number(links_.size()));
        links_.push_back(span.link);
      }
      const bool is_badge = span.icon && span.text.size() <= kLongestBadge;
      write_words(is_badge ? replace_all(span.text, " ", "\u00a0") : span.text, format);
    }
  }

  void write_paragraph(const present::Text& text, int space_above, Role neutral = Role::Text) {
    if (text.empty()) return;
    begin_paragraph(space_above);
    write_text(text, neutral);
  }

  void write_section(const present::Section& section) {
    const int gap = layout_.brief ? 10 : 18;
    if (!section.title.empty()) {
      begin_paragraph(gap);
      write_words(section.title, char_format(theme().font(0.925, QFont::DemiBold), Role::Muted));
    }
    int space = section.title.empty() ? gap - 4 : 3;
    for (const present::Text& paragraph : section.paragraphs) write_paragraph(paragraph, std::exchange(space, 6));
    const std::size_t shown = std::min(section.rows.size(), layout_.brief ? kRowsInHover : kRowsInPane);
    if (shown > 0) write_grid(section, shown, space);
    if (shown < section.rows.size()) {
      const char* rest = layout_.brief ? ": click to see all" : ": Copy as Markdown has all";
      write_paragraph({present::muted(counted(section.rows.size() - shown, "more row") + rest)}, 2);
    }
    for (const present::Entry& entry : section.entries) write_entry(entry);
    write_paragraph(section.footnote, section.entries.empty() ? 4 : 10, Role::Muted);
  }

  // All of it is flush with the first words of a head that starts with an icon.
  void write_entry(const present::Entry& entry) {
    constexpr int kIconIndent = 18;
    const int indent = !entry.head.empty() && entry.head.front().icon ? kIconIndent : 0;
    const auto write_indented = [&](const present::Text& text, int space_above, int first_line) {
      if (text.empty()) return;
      write_paragraph(text, space_above);
      QTextBlockFormat format;
      format.setLeftMargin(indent);
      format.setTextIndent(first_line);
      cursor_.mergeBlockFormat(format);
    };
    write_indented(entry.head, 13, -indent);
    for (const present::Text& paragraph : entry.body) write_indented(paragraph, 3, 0);
  }

  void enter_cell(const QTextTable& table, int row, int column, bool on_the_right) {
    QTextTableCell cell = table.cellAt(row, column);
    QTextTableCellFormat format;
    format.setTopPadding(1);
    format.setBottomPadding(2);
    format.setRightPadding(column + 1 < table.columns() ? 14 : 0);
    cell.setFormat(format);
    cursor_ = cell.firstCursorPosition();
    QTextBlockFormat block = block_format();
    block.setAlignment(on_the_right ? Qt::AlignRight : Qt::AlignLeft);
    cursor_.setBlockFormat(block);
  }

  void write_grid(const present::Section& section, std::size_t shown, int space_above) {
    const std::span rows = std::span(section.rows).first(shown);
    std::size_t columns = section.header.size();
    for (const auto& row : rows) columns = std::max(columns, row.size());
    if (columns == 0) return;
    const int first = section.header.empty() ? 0 : 1;
    QTextTableFormat format;
    format.setBorder(0);
    format.setCellSpacing(0);
    format.setTopMargin(cursor_.atStart() ? 0 : space_above);
    QTextTable& table = *cursor_.insertTable(first + static_cast<int>(shown), static_cast<int>(columns), format);
    for (std::size_t column = 0; column < columns; ++column) {
      const bool numbers =
          std::ranges::all_of(rows, [&](const auto& row) { return column >= row.size() || is_number(row[column]); });
      if (column < section.header.size()) {
        enter_cell(table, 0, static_cast<int>(column), numbers);
        write_words(section.header[column], char_format(theme().font(0.9), Role::Muted));
      }
      for (std::size_t row = 0; row < shown; ++row) {
        enter_cell(table, first + static_cast<int>(row), static_cast<int>(column), numbers);
        if (column < rows[row].size()) write_text(rows[row][column]);
      }
    }
    cursor_.movePosition(QTextCursor::End);
    table_above_ = &table;
  }

  const CardLayout& layout_;
  QTextDocument& document_;
  QTextCursor cursor_;
  QTextTable* table_above_ = nullptr;
  QFont code_font_;
  std::vector<Place> links_;
};

}  // namespace

std::vector<Place> write_card(const present::Card& card, const CardLayout& layout, QTextDocument& document) {
  return CardWriter(layout, document).write(card);
}

}  // namespace jitlens::views
