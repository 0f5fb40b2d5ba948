#pragma once

#include "recorder/ui/refs.h"

namespace reprise::probe {

/// An element as one line of an outline, without its ref.
QString outlineLine(const Element& element, bool withFocus = true, bool withWholeTexts = false);

/// A line of an outline, taken apart again. A part is as it stands there with the space before it, or empty.
struct OutlineParts {
    explicit OutlineParts(const QString& line);

    bool has(ElementState state) const;
    /// Checked, Unchecked or Mixed.
    std::optional<ElementState> checkState() const;

    QString name;
    QString value;
    QString id;
    /// With the words of a note, up to its first quote.
    QString states;
    /// For a row of a tree, the name of its parent.
    QString restOfNote;
};

/// Whether an outline gives the element a line.
bool isListed(const Element& element);

/// For a trace: without refs, which would cost the app's models persistent indexes.
QString plainOutline(const Elements& roots);
/// For a check: with every row that is not in a closed branch, and no text cut.
Strings wholeOutline(const ElementPtr& root);
/// `onSearched` is called for each cell that `find` looks at, and may throw to end the search.
QString outline(const Elements& roots, const wire::Snapshot& arguments, Refs& refs,
                const std::function<void()>& onSearched);

} // namespace reprise::probe
