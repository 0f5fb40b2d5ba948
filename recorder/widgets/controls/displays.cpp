#include "recorder/platform/library.h"
#include "recorder/ui/phrases.h"
#include "recorder/widgets/captions.h"
#include "recorder/widgets/controls/links.h"
#include "recorder/widgets/embedding.h"
#include "recorder/widgets/families.h"
#include "recorder/widgets/sight.h"
#include "recorder/widgets/widget_element.h"

#include <QLCDNumber>
#include <QProgressBar>
#include <QSplitter>
#include <QStatusBar>
#include <QStyle>
#include <QTextDocument>

namespace reprise::probe {
namespace {

class Label : public Control {
public:
    using Control::Control;

    Role role() const override { return Role::Label; }
    std::optional<QString> text() const override { return labelText(as<QLabel>()); }
    bool namedByValue() const override {
        return !captionOf(widget()).label && widget()->accessibleName().isEmpty();
    }
    bool isWrapper() const override { return name().isEmpty() && id().isEmpty(); }

    Elements children(bool withHidden) const override {
        Elements all = linkElements(widget());
        std::ranges::move(elementsIn(widget(), withHidden), std::back_inserter(all));
        return all;
    }

    /// A picture may be a map, and beside a link nothing may happen.
    bool isCanvasAt(const QWidget* /*hit*/, QPoint /*global*/) const override {
        return labelText(as<QLabel>()).isEmpty() || !linkElements(widget()).empty();
    }

    QString whyUnseen() const override {
        const bool hasClearText = widget()->palette().color(widget()->foregroundRole()).alpha() == 0 &&
                                  !as<QLabel>()->text().isEmpty() &&
                                  !Qt::mightBeRichText(as<QLabel>()->text());
        return hasClearText ? isTransparentPhrase : whyWidgetIsUnseen(widget(), clickArea());
    }

    bool isTextClipped() const override {
        const auto* label = as<QLabel>();
        // A class of the app's own may well elide its text.
        if (!isOfQtClass(label) || labelText(label).isEmpty())
            return false;
        if (label->wordWrap())
            return label->heightForWidth(label->width()) >
                   label->height() + label->fontMetrics().height() / 2;
        return label->sizeHint().width() > label->width() + label->fontMetrics().averageCharWidth();
    }

    ElementPtr captioned() const override {
        QWidget* field = captionedBy(as<QLabel>());
        return field && field->isVisible() ? elementFor(field) : nullptr;
    }

protected:
    QStringList fallbackNames() const override { return {labelText(as<QLabel>())}; }
    /// Its text, which may be a link, and may fill only a corner of it.
    QRect clickArea() const override {
        const auto* label = as<QLabel>();
        return QStyle::alignedRect(label->layoutDirection(), label->alignment(),
                                   label->sizeHint().boundedTo(label->size()).expandedTo({1, 1}), area()) &
               area();
    }
};

class Tooltip : public Label {
public:
    using Label::Label;
    Role role() const override { return Role::ToolTip; }
};

/// The handle between two panes.
class Splitter : public Control {
public:
    using Control::Control;
    Role role() const override { return Role::Splitter; }
    QString id() const override { return as<QSplitterHandle>()->splitter()->objectName(); }

protected:
    bool takesCaption() const override { return false; }
};

class LcdNumber : public Control {
public:
    using Control::Control;
    Role role() const override { return Role::Label; }
    std::optional<QString> text() const override {
        return QString::number(as<QLCDNumber>()->value(), 'g', 15);
    }
};

class Progress : public Control {
public:
    using Control::Control;
    Role role() const override { return Role::Progress; }
    std::optional<QString> text() const override { return as<QProgressBar>()->text(); }
};

class StatusBar : public WidgetElement {
public:
    using WidgetElement::WidgetElement;
    Role role() const override { return Role::StatusBar; }
    std::optional<QString> text() const override { return as<QStatusBar>()->currentMessage(); }
    bool isWrapper() const override { return false; }
};

} // namespace

ElementPtr asDisplay(QWidget* widget) {
    if (countsAsWindow(widget))
        return widget->inherits("QTipLabel") ? std::make_shared<Tooltip>(widget) : nullptr;
    if (qobject_cast<QSplitterHandle*>(widget))
        return std::make_shared<Splitter>(widget);
    if (qobject_cast<QLabel*>(widget))
        return std::make_shared<Label>(widget);
    if (qobject_cast<QLCDNumber*>(widget))
        return std::make_shared<LcdNumber>(widget);
    if (qobject_cast<QProgressBar*>(widget))
        return std::make_shared<Progress>(widget);
    return qobject_cast<QStatusBar*>(widget) ? std::make_shared<StatusBar>(widget) : nullptr;
}

} // namespace reprise::probe
