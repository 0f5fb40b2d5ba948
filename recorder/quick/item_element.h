#pragma once

#include "recorder/quick/meta.h"
#include "recorder/quick/placement.h"
#include "recorder/tree/element.h"

namespace reprise::probe::quick {

/// The right kind of element for an item. `pin` is the row that it is in: it ends when its delegate is
/// reused.
ElementPtr elementFor(QQuickItem* item, const ElementPtr& pin = nullptr);
/// The innermost element that an item is, or is a part of.
ElementPtr controlOf(QQuickItem* item);

/// An element that is an item, or a part of one.
class InItem : public Element {
public:
    explicit InItem(QQuickItem* item) : item_(item) {}

    Toolkit& toolkit() const override;
    bool alive() const override { return item_ && (!pin || pin->alive()); }
    QString className() const override;
    ElementPtr window() const override;
    QStringList scopes() const override;
    QString whyHidden() const override;
    ElementPtr blocker() const override;
    QRect bounds() const override;
    Spot spot(std::optional<QPoint> point) const override;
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
    Spot spotIn(const QRectF& rect) const;
    void requireReachable() const;

private:
    QPointer<QQuickItem> item_;
};

/// A whole item. Families of controls derive from it.
class ItemElement : public InItem {
public:
    using InItem::InItem;

    Identity identity() const override { return {address()}; }
    QString role() const override;
    QStringList names() const override;
    QString id() const override { return idOf(item()); }
    QString tooltip() const override;
    QStringList states() const override;
    bool nameIsGuessed() const override;
    bool isPlain() const override;
    bool isDropZone() const override { return isA(item(), "QQuickDropArea"); }
    Elements children(bool withHidden) const override;
    ElementPtr hostCell() const override;
    Task<> focus(Job& job) override;
    Task<> scroll(Job& job, json::value to) override;

protected:
    /// Its own text, which comes before every other name.
    virtual QString title() const { return {}; }
    virtual QStringList lesserNames() const { return {}; }
    virtual bool takesCaption() const { return false; }
    Elements elementsFor(const Items& items, bool withHidden) const;
};

/// A control whose inner items are no concern of a test.
class Control : public ItemElement {
public:
    using ItemElement::ItemElement;
    bool isPlain() const override { return false; }
    Elements children(bool /*withHidden*/) const override { return {}; }

protected:
    bool takesCaption() const override { return true; }
};

QQuickItem* itemBehind(const Element& element);

/// Each gives the element for an item of its family, and null for any other item.
std::shared_ptr<InItem> asWindow(QQuickItem* item);
std::shared_ptr<InItem> asButton(QQuickItem* item);
std::shared_ptr<InItem> asField(QQuickItem* item);
std::shared_ptr<InItem> asCombo(QQuickItem* item);
std::shared_ptr<InItem> asView(QQuickItem* item);
std::shared_ptr<InItem> asContainer(QQuickItem* item);
std::shared_ptr<InItem> asDisplay(QQuickItem* item);

} // namespace reprise::probe::quick
