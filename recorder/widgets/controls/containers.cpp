#include "recorder/core/strings.h"
#include "recorder/widgets/controls/families.h"
#include "recorder/widgets/widget_element.h"

#include <QDockWidget>
#include <QGroupBox>
#include <QMdiArea>
#include <QMdiSubWindow>
#include <QScrollArea>
#include <QStyle>
#include <QStyleOptionGroupBox>
#include <QToolBar>
#include <QWizardPage>

namespace reprise::probe {
namespace {

class Container : public WidgetElement {
public:
    Container(QWidget* widget, const char* role) : WidgetElement(widget), role_(role) {}

    QString role() const override { return role_; }
    bool isPlain() const override { return false; }

protected:
    QString title() const override {
        if (const auto* page = qobject_cast<QWizardPage*>(widget()))
            return withoutMarkup(page->title());
        return widget()->windowTitle().remove("[*]");
    }

private:
    const char* role_;
};

class GroupBox : public Container {
public:
    explicit GroupBox(QWidget* widget) : Container(widget, "section") {}

    QStringList states() const override {
        QStringList all = Container::states();
        if (box()->isCheckable())
            all << (box()->isChecked() ? "checked" : "unchecked");
        return all;
    }
    bool isPlain() const override { return title().isEmpty() && !box()->isCheckable(); }
    bool togglesAt(QPoint global) const override {
        const QPoint point = box()->mapFromGlobal(global);
        return box()->isCheckable() && (rectOf(QStyle::SC_GroupBoxCheckBox).contains(point) ||
                                        rectOf(QStyle::SC_GroupBoxLabel).contains(point));
    }

protected:
    QString title() const override { return withoutMnemonic(box()->title()); }

    QRect clickArea() const override {
        return box()->isCheckable() ? rectOf(QStyle::SC_GroupBoxCheckBox) : area();
    }

private:
    QRect rectOf(QStyle::SubControl part) const {
        QStyleOptionGroupBox option;
        option.initFrom(box());
        option.text = box()->title();
        option.textAlignment = box()->alignment();
        option.subControls =
            QStyle::SC_GroupBoxFrame | QStyle::SC_GroupBoxCheckBox | QStyle::SC_GroupBoxLabel;
        return box()->style()->subControlRect(QStyle::CC_GroupBox, &option, part, box());
    }
    QGroupBox* box() const { return as<QGroupBox>(); }
};

/// A window, dialog, dock or MDI window.
class Closable : public Container {
public:
    using Container::Container;

    QStringList states() const override {
        QStringList all = Container::states();
        if (widget()->isWindow() && widget()->isModal())
            all << "modal";
        return all;
    }

    Task<> resize(Job& job, QSize size) override {
        if (!widget()->isWindow() && role() != "subwindow")
            co_await Container::resize(job, size);
        if (const ElementPtr blocking = blocker())
            throw notActionable(describe() + " is behind " + blocking->describe());
        co_await job.deliver([&] {
            if (widget()->isMaximized())
                widget()->showNormal();
            widget()->resize(size);
        });
    }

    Task<> close(Job& job) override {
        spot(std::nullopt);
        if (const auto* dock = qobject_cast<QDockWidget*>(widget());
            dock && !dock->features().testFlag(QDockWidget::DockWidgetClosable))
            throw cannot("has no close button");
        co_await job.deliver([&] { widget()->close(); });
        co_await confirm(
            job, [] { return false; }, "refused to close");
    }

protected:
    QString title() const override {
        return qobject_cast<QDockWidget*>(widget()) ? withoutMnemonic(Container::title())
                                                    : Container::title();
    }
};

class SubWindow : public Closable {
public:
    explicit SubWindow(QWidget* widget) : Closable(widget, "subwindow") {}

    QStringList states() const override {
        QStringList all = Closable::states();
        if (sub()->mdiArea() && sub()->mdiArea()->currentSubWindow() == sub())
            all << "selected";
        return all;
    }

    /// As a Window menu would, so it works for one that is covered.
    Task<> select(Job& job, QStringList /*item*/) override {
        if (!sub()->mdiArea())
            throw cannot("is in no MDI area");
        elementFor(sub()->mdiArea())->spot(std::nullopt);
        co_await job.prepare([&] { activateWindow(); });
        co_await job.deliver([&] { sub()->mdiArea()->setActiveSubWindow(sub()); });
        co_await confirm(
            job, [&] { return is("selected"); }, "did not come to the front");
    }

protected:
    /// The middle of its title bar, away from its content and its buttons.
    QRect clickArea() const override {
        const int bar = sub()->widget() ? sub()->widget()->y() : 0;
        return bar > 8 ? QRect(sub()->width() / 5, 5, sub()->width() / 3, bar - 6) : area();
    }

private:
    QMdiSubWindow* sub() const { return as<QMdiSubWindow>(); }
};

class MdiArea : public Container {
public:
    explicit MdiArea(QWidget* widget) : Container(widget, "mdi") {}

    std::optional<QStringList> values() const override {
        QStringList titles;
        for (QMdiSubWindow* sub : as<QMdiArea>()->subWindowList())
            if (sub->isVisible())
                titles << elementFor(sub)->name();
        return titles;
    }

    Task<> select(Job& job, QStringList item) override {
        Elements found;
        for (QMdiSubWindow* sub : as<QMdiArea>()->subWindowList())
            if (sub->isVisible() && bareName(elementFor(sub)->name()) == bareName(item.value(0)))
                found.push_back(elementFor(sub));
        if (found.empty())
            throw notFound(describe() + " has no window " + quote(item.value(0)),
                           {"near: " + nearest(item.value(0), values().value_or(QStringList())).join(", ")});
        if (found.size() > 1)
            throw ambiguous("several windows have that title. Name one with the role 'subwindow' and 'nth'",
                            {});
        co_await found.front()->select(job, QStringList());
    }
};

const char* windowRole(const QWidget* window) {
    if (window->windowType() == Qt::Popup)
        return "popup";
    const bool isDialog =
        window->inherits("QDialog") || window->windowType() == Qt::Dialog || window->isModal();
    return isDialog ? "dialog" : "window";
}

} // namespace

ElementPtr asContainer(QWidget* widget) {
    if (qobject_cast<QDockWidget*>(widget))
        return std::make_shared<Closable>(widget, "dock");
    if (qobject_cast<QToolBar*>(widget))
        return std::make_shared<Container>(widget, "toolbar");
    if (widget->isWindow())
        return std::make_shared<Closable>(widget, windowRole(widget));
    if (qobject_cast<QGroupBox*>(widget))
        return std::make_shared<GroupBox>(widget);
    if (qobject_cast<QWizardPage*>(widget))
        return std::make_shared<Container>(widget, "section");
    if (qobject_cast<QMdiSubWindow*>(widget))
        return std::make_shared<SubWindow>(widget);
    if (qobject_cast<QMdiArea*>(widget))
        return std::make_shared<MdiArea>(widget);
    return qobject_cast<QScrollArea*>(widget) ? std::make_shared<Container>(widget, "scroll") : nullptr;
}

} // namespace reprise::probe
