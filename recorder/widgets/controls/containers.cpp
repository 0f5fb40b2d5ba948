#include "recorder/runtime/strings.h"
#include "recorder/ui/toolkit.h"
#include "recorder/widgets/controls/docks.h"
#include "recorder/widgets/embedding.h"
#include "recorder/widgets/families.h"
#include "recorder/widgets/widget_element.h"
#include "recorder/widgets/window_tracker.h"

#include <QAbstractButton>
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
    Container(QWidget* widget, Role role) : WidgetElement(widget), role_(role) {}

    Role role() const override { return role_; }
    bool isWrapper() const override { return false; }

protected:
    QString title() const override {
        if (const auto* page = qobject_cast<QWizardPage*>(widget()))
            return withoutMarkup(page->title());
        return widget()->windowTitle().remove("[*]");
    }

private:
    Role role_;
};

class GroupBox : public Container {
public:
    explicit GroupBox(QWidget* widget) : Container(widget, Role::Section) {}

    States states() const override {
        States all = Container::states();
        if (box()->isCheckable())
            all << (box()->isChecked() ? ElementState::Checked : ElementState::Unchecked);
        return all;
    }
    bool isWrapper() const override { return title().isEmpty() && !box()->isCheckable(); }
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
class Frame : public Container, public Closable, public Resizable {
public:
    using Container::Container;

    States states() const override {
        States all = Container::states();
        if (widget()->isWindow() && widget()->isModal())
            all << ElementState::Modal;
        return all;
    }

    const Resizable* resizable() const override {
        return widget()->isWindow() || qobject_cast<QMdiSubWindow*>(widget()) ? this : nullptr;
    }

    Resizable::Plan planToResize(QSize size) const override {

        return {.resize = [window = QPointer<QWidget>(widget()), size] {
            if (window && window->isMaximized())
                window->showNormal();
            if (window)
                window->resize(size);
        }};
    }

    const Closable* closable() const override { return this; }

    Closable::Plan planToClose() const override {
        requireClickable();
        return {.close = toolkit().closeFunction(*this)};
    }
};

class Dock : public Frame {
public:
    explicit Dock(QWidget* widget) : Frame(widget, Role::Dock) {}
    const Resizable* resizable() const override { return this; }

    Resizable::Plan planToResize(QSize size) const override {
        const QSize growth = size - widget()->size();
        if (widget()->isWindow() || growth.isNull())
            return Frame::planToResize(size);
        if (growth.width() != 0 && growth.height() != 0)
            throw cannot("is docked, so one step can change only its width or only its height");
        const auto separator =
            separatorOf(as<QDockWidget>(), growth.width() != 0 ? Qt::Horizontal : Qt::Vertical);
        if (!separator)
            throw cannot("has no separator that can be dragged that way");
        const WindowPoint from = clickablePointOf(widget()->parentWidget(), separator->strip.center());
        const QPoint distance = QPoint(growth.width(), growth.height()) * separator->direction;
        return {.dragFrom = from, .dragTo = {from.window, from.position + distance}};
    }

    Closable::Plan planToClose() const override {
        requireClickable();
        if (!as<QDockWidget>()->features().testFlag(QDockWidget::DockWidgetClosable))
            throw cannot("has no close button");
        return Frame::planToClose();
    }

    WindowPoint subControlPoint(SubControl part) const override {
        const auto* button =
            widget()->findChild<QAbstractButton*>("qt_dockwidget_floatbutton", Qt::FindDirectChildrenOnly);
        if (part != SubControl::Float || !button || button->isHidden())
            return Frame::subControlPoint(part);
        return clickablePointAt(button->geometry().center());
    }

protected:
    QString title() const override { return withoutMnemonic(Frame::title()); }
};

class SubWindow : public Frame, public Selectable {
public:
    explicit SubWindow(QWidget* widget) : Frame(widget, Role::SubWindow) {}

    States states() const override {
        States all = Frame::states();
        if (sub()->mdiArea() && sub()->mdiArea()->currentSubWindow() == sub())
            all << ElementState::Selected;
        return all;
    }

    const Selectable* selectable() const override { return this; }
    std::optional<bool> isSelected() const override { return is(ElementState::Selected); }

    ElementPtr stackedIn() const override {
        if (!sub()->mdiArea())
            throw cannot("is in no MDI area");
        return elementFor(sub()->mdiArea());
    }

    /// Its buttons and its borders.
    bool isCanvasAt(const QWidget* /*hit*/, QPoint global) const override {
        const int bar = sub()->widget() ? sub()->widget()->y() : 0;
        return !QRect(bar, 4, sub()->width() - 5 * bar, bar - 4).contains(sub()->mapFromGlobal(global));
    }

    /// As a Window menu would.
    void raise() const override { sub()->mdiArea()->setActiveSubWindow(sub()); }

protected:
    /// The middle of its title bar, away from its content and its buttons.
    QRect clickArea() const override {
        const int bar = sub()->widget() ? sub()->widget()->y() : 0;
        return bar > 8 ? QRect(sub()->width() / 5, 5, sub()->width() / 3, bar - 6) : area();
    }

private:
    QMdiSubWindow* sub() const { return as<QMdiSubWindow>(); }
};

class MdiArea : public Container, public Paged {
public:
    explicit MdiArea(QWidget* widget) : Container(widget, Role::Mdi) {}

    std::optional<QStringList> values() const override { return namesOf(pages()); }

    const Paged* paged() const override { return this; }

    Elements pages() const override {
        Elements shown;
        for (QMdiSubWindow* sub : as<QMdiArea>()->subWindowList())
            if (sub->isVisible())
                shown.push_back(elementFor(sub));
        return shown;
    }
};

Role windowRole(const QWidget* window) {
    if (isPopupWindow(window))
        return Role::Popup;
    const bool isDialog =
        window->inherits("QDialog") || window->windowType() == Qt::Dialog || window->isModal();
    return isDialog ? Role::Dialog : Role::Window;
}

} // namespace

ElementPtr asContainer(QWidget* widget) {
    if (qobject_cast<QDockWidget*>(widget))
        return std::make_shared<Dock>(widget);
    if (qobject_cast<QToolBar*>(widget))
        return std::make_shared<Container>(widget, Role::ToolBar);
    if (countsAsWindow(widget))
        return std::make_shared<Frame>(widget, windowRole(widget));
    if (widget->isWindow() && !widget->windowTitle().isEmpty())
        return std::make_shared<Container>(widget, Role::Section);
    if (qobject_cast<QGroupBox*>(widget))
        return std::make_shared<GroupBox>(widget);
    if (qobject_cast<QWizardPage*>(widget))
        return std::make_shared<Container>(widget, Role::Section);
    if (qobject_cast<QMdiSubWindow*>(widget))
        return std::make_shared<SubWindow>(widget);
    if (qobject_cast<QMdiArea*>(widget))
        return std::make_shared<MdiArea>(widget);
    return qobject_cast<QScrollArea*>(widget) ? std::make_shared<Container>(widget, Role::Scroll) : nullptr;
}

} // namespace reprise::probe
