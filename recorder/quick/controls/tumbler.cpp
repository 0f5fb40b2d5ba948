#include "recorder/quick/captions.h"
#include "recorder/quick/item_element.h"
#include "recorder/quick/views/view_table.h"
#include "recorder/runtime/context.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/toolkit.h"

namespace reprise::probe::quick {
namespace {

/// The PathView or ListView that shows a Tumbler's items.
QQuickItem* wheelIn(QQuickItem* item) {
    QQuickItem* view = isA(item, "QQuickPathView") || isA(item, "QQuickListView") ? item : nullptr;
    for (QQuickItem* child : item ? item->childItems() : Items())
        view = view ? view : wheelIn(child);
    return view;
}

QString currentTextOf(const QObject* view) {
    QQuickItem* delegate = itemOf(view, "currentItem");
    const QQuickItem* text = delegate ? mainTextOf(delegate) : nullptr;
    // An item that shows only a picture has its number, from 1.
    const int index = valueOf(view, "currentIndex").toInt();
    return text ? shownText(text) : index < 0 ? QString() : QString::number(index + 1);
}

class Tumbler : public Control, public Adjustable {
public:
    using Control::Control;

    Role role() const override { return Role::Spin; }
    std::optional<QString> text() const override { return currentTextOf(wheel()); }
    QString note() const override { return QString("%1 items").arg(count()); }
    std::optional<qsizetype> rowCount() const override { return std::nullopt; }

    /// Delegates compute their texts, and only those near the current one exist. So the view is turned
    /// through all of them, and back, while neither it nor the Tumbler tells the app.
    std::optional<QStringList> values() const override {
        QQuickItem* view = wheel();
        if (!view || context().toolkits().onlyWatches() || flagOf(item(), "moving"))
            return std::nullopt;
        const QSignalBlocker silentTumbler(item());
        const QSignalBlocker silentView(view);
        const QVariant current = valueOf(view, "currentIndex");
        QStringList texts;
        for (int index = 0; index < count(); ++index) {
            view->setProperty("currentIndex", index);
            texts << currentTextOf(view);
        }
        view->setProperty("currentIndex", current);
        return texts;
    }

    const Adjustable* adjustable() const override { return this; }

    Plan planToSet(const QString& text) const override {
        const QStringList texts = values().value_or(QStringList());
        const auto index = static_cast<int>(texts.indexOf(text));
        if (index < 0)
            throw notFound(describe() + " has no item " + quote(text), {nearestHint(text, texts)});
        if (texts.count(text) > 1)
            throw ambiguous(
                describe() + " has several items " + quote(text) + ". Turn it with `press` Up or Down", {});
        if (!flagOf(wheel(), "interactive"))
            return {.outOfRange = "cannot be turned: its view is not interactive"};
        // Setting the view's index, as a finger does, keeps a binding of the Tumbler's own.
        return {.moves = {[this, index] { wheel()->setProperty("currentIndex", index); }},
                .isSet = [this, index] { return valueOf(item(), "currentIndex").toInt() == index; },
                .needsFocus = false};
    }

protected:
    bool isMoving() const override { return flagOf(item(), "moving") || Control::isMoving(); }

private:
    QQuickItem* wheel() const { return wheelIn(itemOf(item(), "contentItem")); }
    int count() const { return valueOf(item(), "count").toInt(); }
};

} // namespace

std::shared_ptr<ItemBasedElement> asTumbler(QQuickItem* item) {
    return isA(item, "QQuickTumbler") ? std::make_shared<Tumbler>(item) : nullptr;
}

} // namespace reprise::probe::quick
