#include "recorder/ui/outline.h"

#include "formats/wire/outline_pages.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/screen.h"

#include <QRegularExpression>
#include <QStringBuilder>
#include <span>

namespace reprise::probe {
namespace {

constexpr qsizetype longestText = 160;
constexpr std::size_t mostFoundRows = 20;

QString literal(const QString& text, qsizetype longest) {
    if (text.size() <= longest && std::ranges::none_of(text, [](QChar c) {
            return c < u' ' || c == u'"' || c == u'\\' || c.isSurrogate();
        }))
        return u'"' % text % u'"';
    const bool cut = text.size() > longest;
    const QString kept = cut ? text.left(longest - (text.at(longest - 1).isHighSurrogate() ? 1 : 0)) : text;
    return jsonText(kept) + (cut ? QString("… (%1 characters)").arg(text.size()) : "");
}

/// Whether an outline leaves out this child of a view: a header, a widget that is off screen, or one whose
/// text the row's line has.
bool isLeftToItsRow(const Element& parent, const Element& child) {
    return child.role() == Role::Header || !parent.bounds().intersects(child.bounds()) ||
           (child.hostCell() && !child.is(ElementState::Focused));
}

struct Line {
    int depth = 0;
    ElementPtr element;
    /// A remark that stands in for an element, or the element's line if that is known already.
    QString text;

    QString words() const { return element && text.isEmpty() ? outlineLine(*element) : text; }
};

class Collector {
public:
    explicit Collector(const wire::Snapshot& arguments)
        : find_(toQt(arguments.find.value_or(""))),
          mostDepth_(arguments.depth.value_or(1000)), rows_{arguments.rows.fromRow.value_or(0),
                                                            arguments.rows.maxRows.value_or(30)},
          room_(arguments.find || arguments.depth || arguments.offset ? 0 : arguments.maxBytes.value_or(0)) {}

    std::vector<Line> lines;
    std::function<void()> onSearched = [] {};

    void add(const ElementPtr& element, int depth) {
        if (depth > 0 && !isListed(*element)) {
            for (const auto& child : element->children(false))
                add(child, depth);
            return;
        }
        const std::size_t own = lines.size();
        // In a large app it is much cheaper to make the line now than later, when the widget has left the
        // processor's cache.
        lines.push_back({depth, element, room_ > 0 ? outlineLine(*element) : QString()});
        room_ -= lines.back().text.size();
        const Elements children = element->children(false);
        const bool isView = !children.empty() && element->tabular();
        for (const auto& child : children)
            if (!isView || !isLeftToItsRow(*element, *child))
                add(child, depth + 1);
        addRows(*element, depth + 1);
        const std::size_t inside = lines.size() - own - 1;
        if (depth >= mostDepth_ && inside > 0 && find_.isEmpty()) {
            lines.resize(own + 1);
            lines.push_back({depth + 1, nullptr, "… more inside, deeper than 'depth'"});
        }
        if (!find_.isEmpty() && inside == 0 && !isFound(*element))
            lines.pop_back();
    }

private:
    bool isFound(const Element& element) const {
        return outlineLine(element).contains(find_, Qt::CaseInsensitive) ||
               element.text().value_or(QString()).contains(find_, Qt::CaseInsensitive);
    }

    void addRows(const Element& view, int depth) {
        if (!find_.isEmpty())
            return addFoundRows(view, depth);
        const Elements rows = view.rows({rows_.first, rows_.most + 1});
        for (std::size_t index = 0; index < rows.size(); ++index) {
            if (std::cmp_less(index, rows_.most))
                lines.push_back({depth, rows[index]});
            else
                lines.push_back({depth, nullptr, "… more rows: use 'find', 'fromRow' or 'maxRows'"});
        }
    }

    void addFoundRows(const Element& view, int depth) {
        const auto passes = [&](const QString& text) {
            onSearched();
            return text.contains(find_, Qt::CaseInsensitive);
        };
        const Elements found = view.search(passes, mostFoundRows + 1);
        for (const auto& entry : found) {
            const ElementPtr row = entry->wholeRow();
            if (!row && !entry->whyHidden().isEmpty())
                lines.push_back({depth, nullptr, "menuitem " + entry->note()});
            else if (row && (!lines.back().element || lines.back().element->identity() != row->identity()))
                lines.push_back({depth, row});
        }
        if (found.size() > mostFoundRows)
            lines.push_back({depth, nullptr, "… more may match: find something narrower"});
    }

    QString find_;
    std::int64_t mostDepth_;
    RowRange rows_;
    /// How much more text is likely to be shown.
    std::int64_t room_;
};

} // namespace

bool isListed(const Element& element) {
    const ElementPtr captioned = element.captioned();
    return (!captioned || captioned->nameIsGuessed() ||
            bareName(captioned->name()) != bareName(element.name())) &&
           !element.isWrapper();
}

QString outlineLine(const Element& element, bool withFocus, bool withWholeTexts) {
    const qsizetype longest = withWholeTexts ? std::numeric_limits<qsizetype>::max() : longestText;
    QString line = enumText(element.role());
    line.reserve(64);
    const QString name = element.name();
    if (!name.isEmpty())
        line.append(u' ').append(literal(name, longest));
    if (const auto text = element.text(); text && *text != name && !element.owner())
        line.append(u" = ").append(literal(*text, longest));
    if (const QString id = element.id(); !id.isEmpty())
        line.append(u" #").append(id);
    for (const ElementState state : element.states())
        if (withFocus || state != ElementState::Focused)
            line.append(u' ').append(enumText(state));
    if (const QString note = element.note(); !note.isEmpty())
        line += u' ' + note;
    if (const QString opaque = element.opaqueContent(); !opaque.isEmpty())
        line += " (cannot see into " + opaque + u')';
    return line;
}

OutlineParts::OutlineParts(const QString& line) {
    static const QRegularExpression parts(
        R"re(^\w+(?<name> (?<text>"(?:[^"\\]|\\.)*+"(?:… \(\d+ characters\))?))?(?<value> = (?&text))?)re"
        R"re((?<id> #\S+)?(?<states>[^"]*)(?<rest>.*))re");
    const QRegularExpressionMatch match = parts.match(line);
    name = match.captured("name");
    value = match.captured("value");
    id = match.captured("id");
    states = match.captured("states");
    restOfNote = match.captured("rest");
}

bool OutlineParts::has(ElementState state) const {
    return states.split(u' ').contains(enumText(state));
}

std::optional<ElementState> OutlineParts::checkState() const {
    for (const ElementState state : {ElementState::Checked, ElementState::Unchecked, ElementState::Mixed})
        if (has(state))
            return state;
    return std::nullopt;
}

QString plainOutline(const Elements& roots) {
    constexpr std::size_t mostLines = 400;
    Collector collector{wire::Snapshot()};
    for (const auto& root : roots)
        collector.add(root, 0);
    QString text;
    for (const auto& line : std::span(collector.lines).first(std::min(collector.lines.size(), mostLines)))
        text += QString(2 * line.depth, u' ') + line.words() + u'\n';
    return collector.lines.size() > mostLines ? text + "…\n" : text;
}

Strings wholeOutline(const ElementPtr& root) {
    Collector collector{{.rows = {.fromRow = 1, .maxRows = std::numeric_limits<int>::max() - 1}}};
    collector.add(root, 0);
    Strings lines;
    for (const Line& line : collector.lines)
        if (line.element)
            lines.push_back(std::string(2 * static_cast<std::size_t>(line.depth), ' ') +
                            outlineLine(*line.element, false, true).toStdString());
    return lines;
}

QString outline(const Elements& roots, const wire::Snapshot& arguments, Refs& refs,
                const std::function<void()>& onSearched) {
    Collector collector(arguments);
    collector.onSearched = onSearched;
    for (const auto& root : roots)
        collector.add(root, 0);
    const auto& lines = collector.lines;
    if (const QString advice = roots.empty() ? screen::trayAdvice() : QString(); !advice.isEmpty())
        return "The app shows no window. " + advice + ".\n";
    if (lines.empty())
        return roots.empty() ? "The app shows no window.\n"
                             : "Nothing matches " + quote(toQt(arguments.find.value_or(""))) + ".\n";
    return toQt(wire::pageOfOutline(arguments, lines.size(), [&](std::size_t index) {
        const Line& line = lines[index];
        QString text = QString(2 * line.depth, u' ') + line.words();
        if (line.element)
            text.append(u" [").append(refs.refFor(line.element)).append(u']');
        return text.toStdString();
    }));
}

} // namespace reprise::probe
