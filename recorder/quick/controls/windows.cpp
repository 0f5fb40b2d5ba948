#include "recorder/core/strings.h"
#include "recorder/quick/captions.h"
#include "recorder/quick/item_element.h"
#include "recorder/quick/toolkit.h"

#include <QQuickWindow>

namespace reprise::probe::quick {
namespace {

class Closable : public ItemElement {
public:
    using ItemElement::ItemElement;
    bool isPlain() const override { return false; }

    Task<> close(Job& job) override {
        requireReachable();
        const std::function<void()> close = toolkit().closer(*this);
        co_await job.deliver(close);
        co_await screen::awaitRest(job);
        co_await confirm(
            job, [] { return false; }, "refused to close");
    }
};

/// The root item stands for its window.
class Window : public Closable {
public:
    using Closable::Closable;
    QString role() const override {
        return scene() && (scene()->type() == Qt::Dialog || scene()->isModal()) ? "dialog" : "window";
    }
    QString id() const override { return idOf(scene()); }
    QStringList states() const override {
        return scene() && scene()->isModal() ? QStringList("modal") : QStringList();
    }

    Task<> resize(Job& job, QSize size) override {
        requireReachable();
        co_await job.deliver([&] {
            if (scene()->windowState() != Qt::WindowNoState)
                scene()->showNormal();
            scene()->resize(size.expandedTo(scene()->minimumSize()).boundedTo(scene()->maximumSize()));
        });
    }

protected:
    QString title() const override { return scene() ? scene()->title() : QString(); }

private:
    QQuickWindow* scene() const { return item()->window(); }
};

/// A Popup, Menu, Dialog or Drawer.
class Layer : public Closable {
public:
    using Closable::Closable;

    QString role() const override {
        return isA(popup(), "QQuickDialog")    ? "dialog"
               : isA(popup(), "QQuickMenu")    ? "menu"
               : isA(popup(), "QQuickToolTip") ? "tooltip"
                                               : "popup";
    }
    QString id() const override { return idOf(popup()); }
    QStringList states() const override {
        return flagOf(popup(), "modal") ? QStringList("modal") : QStringList();
    }
    std::optional<QString> text() const override {
        return role() == "tooltip" ? std::optional(title()) : std::nullopt;
    }

    Elements children(bool withHidden) const override {
        if (role() == "menu" || role() == "tooltip")
            return elementsFor(entriesOf(popup()), withHidden);
        Elements all = Closable::children(withHidden);
        const QQuickItem* header = itemOf(popup(), "header");
        std::erase_if(all, [&](const ElementPtr& child) {
            return isA(header, "QQuickText") && itemBehind(*child) == header;
        });
        return all;
    }

    std::optional<QStringList> values() const override {
        if (role() != "menu")
            return std::nullopt;
        QStringList names;
        for (const auto& entry : children(false))
            names << entry->name();
        return names;
    }

protected:
    QString title() const override {
        return isA(popup(), "QQuickToolTip") ? withoutMarkup(textOf(popup(), "text"))
                                             : withoutMnemonic(textOf(popup(), "title"));
    }

private:
    QObject* popup() const { return popupOf(item()); }
};

} // namespace

std::shared_ptr<InItem> asWindow(QQuickItem* item) {
    if (isLayer(item))
        return std::make_shared<Layer>(item);
    return isA(item, "QQuickRootItem") ? std::make_shared<Window>(item) : nullptr;
}

} // namespace reprise::probe::quick
