#pragma once

#include "recorder/quick/meta.h"
#include "recorder/quick/placement.h"
#include "recorder/ui/element.h"

namespace reprise::probe::quick {

/// The right kind of element for an item. `pin` is the row that it is in. The element stops being alive when
/// the delegate of that row is reused.
ElementPtr elementFor(QQuickItem* item, const ElementPtr& pin = nullptr);
/// The innermost element that an item is, or is a part of.
ElementPtr controlOf(QQuickItem* item);

/// An element that is an item, or a part of one.
class ItemBasedElement : public Element {
public:
    explicit ItemBasedElement(QQuickItem* item) : item_(item) {}

    Toolkit& toolkit() const override;
    bool alive() const override { return item_ && (!pin || pin->alive()); }
    QString className() const override;
    ElementPtr window() const override;
    QStringList scopes() const override;
    QString whyHidden() const override;
    QString whyUnseen() const override;
    ElementPtr blocker() const override;
    QRect bounds() const override;
    WindowPoint clickablePoint(std::optional<QPoint> point) const override;
    std::shared_ptr<PressWatch> watchPress(const WindowPoint& spot) const override;
    void activateWindow() const override;
    /// Throws Failure once the element is gone.
    QQuickItem* item() const;

    ElementPtr pin;

protected:
    const QQuickItem* address() const { return item_.data(); }
    /// The item that takes its input.
    virtual QQuickItem* surface() const { return item(); }
    /// In the scene: all of it, and the part that reacts to a click.
    virtual QRectF area() const { return surface()->mapRectToScene(surface()->boundingRect()); }
    virtual QRectF clickArea() const { return area(); }
    WindowPoint clickablePointIn(const QRectF& rect) const;
    bool isMoving() const override { return isInTransition(item()); }

private:
    QPointer<QQuickItem> item_;
};

/// A whole item. Families of controls derive from it.
class ItemElement : public ItemBasedElement, public Focusable, public Scrollable {
public:
    using ItemBasedElement::ItemBasedElement;

    Identity identity() const override { return {address()}; }
    quint64 revision() const override;
    Role role() const override;
    QStringList names() const override;
    QString name() const override;
    QString id() const override { return idOf(item()); }
    const QObject* propertyHolder() const override { return item(); }
    QString tooltip() const override;
    States states() const override;
    bool nameIsGuessed() const override;
    bool hasTellingClass() const override;
    ElementPtr container() const override;
    bool isWrapper() const override;
    QString opaqueContent() const override;
    bool hidesContent() const override { return isA(item(), "QQuickWebView"); }
    bool isDropZone() const override { return isA(item(), "QQuickDropArea"); }
    Elements children(bool withHidden) const override;
    ElementPtr hostCell() const override;

    const Focusable* focusable() const override { return this; }
    bool hasFocus() const override { return item()->hasActiveFocus(); }
    void takeFocus() const override { item()->forceActiveFocus(); }
    bool isTopLevel() const override { return !item()->parentItem(); }
    ElementPtr focusHost() const override;

    const Scrollable* scrollable() const override { return flickable() ? this : nullptr; }
    void scrollTo(Qt::Orientation orientation, int percent) const override;

protected:
    /// Its own text, which comes before every other name.
    virtual QString title() const { return {}; }
    virtual QStringList fallbackNames() const { return {}; }
    virtual bool takesCaption() const { return false; }
    Elements elementsFor(const Items& items, bool withHidden) const;

private:
    QQuickItem* flickable() const;
};

/// A control whose inner items are no concern of a test.
class Control : public ItemElement {
public:
    using ItemElement::ItemElement;
    bool isWrapper() const override { return false; }
    Elements children(bool /*withHidden*/) const override { return {}; }

protected:
    bool takesCaption() const override { return true; }
};

QQuickItem* quickItemOf(const Element& element);
/// Words for an item that lies over another.
QString describeCover(QQuickItem* cover);
/// Whether it asks for hidden text, and is no TextInput.
bool isCustomPasswordField(const QQuickItem* item);
/// Whether it is a SearchField whose popup is open.
bool showsSuggestions(const QQuickItem* item);

/// Each gives the element for an item of its family, and null for any other item.
std::shared_ptr<ItemBasedElement> asWindow(QQuickItem* item);
std::shared_ptr<ItemBasedElement> asButton(QQuickItem* item);
std::shared_ptr<ItemBasedElement> asField(QQuickItem* item);
std::shared_ptr<ItemBasedElement> asRange(QQuickItem* item);
std::shared_ptr<ItemBasedElement> asTumbler(QQuickItem* item);
std::shared_ptr<ItemBasedElement> asCombo(QQuickItem* item);
std::shared_ptr<ItemBasedElement> asView(QQuickItem* item);
std::shared_ptr<ItemBasedElement> asContainer(QQuickItem* item);
std::shared_ptr<ItemBasedElement> asDisplay(QQuickItem* item);

} // namespace reprise::probe::quick
