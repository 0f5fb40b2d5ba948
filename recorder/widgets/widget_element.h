#pragma once

#include "recorder/ui/element.h"

#include <QWidget>

namespace reprise::probe {

/// The right kind of element for a widget.
ElementPtr elementFor(QWidget* widget);

/// An element that is a widget, or a part of one.
class WidgetBasedElement : public Element {
public:
    explicit WidgetBasedElement(QWidget* widget) : widget_(widget) {}

    Toolkit& toolkit() const override;
    bool alive() const override { return !widget_.isNull(); }
    quint64 revision() const override;
    QString className() const override { return widget()->metaObject()->className(); }
    ElementPtr window() const override;
    QStringList scopes() const override;
    QString whyHidden() const override;
    QString whyUnseen() const override;
    ElementPtr blocker() const override;
    QRect bounds() const override;
    WindowPoint clickablePoint(std::optional<QPoint> point) const override;
    std::shared_ptr<PressWatch> watchPress(const WindowPoint& spot) const override;
    void activateWindow() const override;

    /// Whether a click at this screen position lands on a check box that the element draws itself.
    virtual bool togglesAt(QPoint /*global*/) const { return false; }

    /// Whether a press at this screen position, which lands on `hit`, may do something else than a click at
    /// the usual place would.
    virtual bool isCanvasAt(const QWidget* /*hit*/, QPoint /*global*/) const { return false; }
    /// Whether that position is on an arrow that opens a list or a menu, while the rest of it does not.
    virtual bool hasArrowAt(QPoint /*global*/) const { return false; }
    /// In a rotated view, that is true of only a part of its bounds.
    bool covers(QPoint global) const;
    /// `point` is in the element's own coordinates, which in a graphics scene a target's `point` is not.
    WindowPoint clickablePointAt(QPoint point) const;
    /// Throws Failure once the element is gone.
    QWidget* widget() const;

protected:
    template <class Widget>
    Widget* as() const {
        return static_cast<Widget*>(widget());
    }
    const QWidget* address() const { return widget_.data(); }

    /// The widget that takes its mouse input, and its place in that widget.
    virtual QWidget* surface() const { return widget(); }
    virtual QRect area() const { return surface()->rect(); }
    /// The part of `area` that reacts to a click.
    virtual QRect clickArea() const { return area(); }
    /// Whether input at this point of `surface`, which lands on `hit`, reaches the element.
    virtual bool reaches(QPoint point, QWidget* hit) const;
    /// A function that scrolls it into view inside its own widget. None if it is in view.
    virtual std::function<void()> remedyToScroll() const { return {}; }

    WindowPoint clickablePointIn(const QRect& rect) const;
    Failure blockedBy(const Element& blocking) const override;

private:
    WindowPoint clickablePointInScene(const QRect& visible) const;

    QPointer<QWidget> widget_;
};

/// A whole widget. Families of controls derive from it.
class WidgetElement : public WidgetBasedElement, public Focusable, public Scrollable {
public:
    using WidgetBasedElement::WidgetBasedElement;

    Identity identity() const override { return {address()}; }
    Role role() const override { return Role::Widget; }
    QStringList names() const final { return firstNames(INT_MAX); }
    QString name() const final { return firstNames(1).value(0); }
    QString id() const override;
    const QObject* propertyHolder() const override { return widget(); }
    States states() const override;
    QString tooltip() const override;
    bool nameIsGuessed() const override;
    ElementPtr hostCell() const override;
    bool hasTellingClass() const override;
    ElementPtr container() const override;
    WindowPoint clickablePoint(std::optional<QPoint> point) const override;
    bool isCanvasAt(const QWidget* hit, QPoint global) const override;
    bool isWrapper() const override;
    QString opaqueContent() const override;
    bool hidesContent() const override;
    Elements children(bool withHidden) const override;

    const Focusable* focusable() const override { return this; }
    bool hasFocus() const override;
    void takeFocus() const override;
    bool isTopLevel() const override;

    const Scrollable* scrollable() const override;
    void scrollTo(Qt::Orientation orientation, int percent) const override;

protected:
    /// Its own text, which comes before every other name.
    virtual QString title() const { return {}; }
    /// Names that come after its caption and accessible name.
    virtual QStringList fallbackNames() const { return {}; }
    virtual bool takesCaption() const { return false; }

private:
    QStringList firstNames(qsizetype most) const;
};

/// A control whose inner widgets are no concern of a test.
class Control : public WidgetElement {
public:
    using WidgetElement::WidgetElement;
    bool isWrapper() const override { return false; }
    Elements children(bool /*withHidden*/) const override { return {}; }

protected:
    bool takesCaption() const override { return true; }
};

/// The elements for a widget's child widgets, in reading order.
Elements elementsIn(const QWidget* parent, bool withHidden);

/// Where a click reaches this point of the widget, or of any widget in it. Throws Failure.
WindowPoint clickablePointOf(QWidget* widget, QPoint point);
bool hostsQuick(const QWidget* widget);
/// The widget behind an element. For Qt Quick content it is a placeholder, so that callers need no test for
/// null.
QWidget* widgetOf(const Element& element);

} // namespace reprise::probe
