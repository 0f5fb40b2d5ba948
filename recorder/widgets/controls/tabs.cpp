#include "recorder/runtime/strings.h"
#include "recorder/ui/phrases.h"
#include "recorder/widgets/embedding.h"
#include "recorder/widgets/families.h"
#include "recorder/widgets/placement.h"
#include "recorder/widgets/widget_element.h"

#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

namespace reprise::probe {
namespace {

class Tab : public WidgetBasedElement, public Selectable, public Closable {
public:
    Tab(QTabBar* bar, int index) : WidgetBasedElement(bar), index_(index), text_(bar->tabText(index)) {
        const auto* tabs = qobject_cast<QTabWidget*>(bar->parentWidget());
        hasPage_ = tabs && tabs->tabBar() == bar && tabs->widget(index);
        page_ = hasPage_ ? tabs->widget(index) : nullptr;
    }

    bool alive() const override { return WidgetBasedElement::alive() && index() >= 0; }
    Identity identity() const override {
        return hasPage_ ? Identity{page_.data(), 0, Identity::Tab}
                        : Identity{address(), qHash(text_) + index_, Identity::Tab};
    }
    Role role() const override { return Role::Tab; }
    QStringList names() const override {
        QStringList all{withoutMnemonic(bar()->tabText(index())).simplified(),
                        withoutMarkup(bar()->tabToolTip(index()))};
        all.removeAll(QString());
        return all;
    }
    States states() const override {
        States all;
        if (!bar()->isEnabled() || !bar()->isTabEnabled(index()))
            all << ElementState::Disabled;
        if (bar()->currentIndex() == index())
            all << ElementState::Selected;
        return all;
    }
    QString whyHidden() const override {
        return bar()->isTabVisible(index()) ? WidgetBasedElement::whyHidden() : hiddenByAppPhrase;
    }

    /// A button of the app's own may sit on it.
    bool isCanvasAt(const QWidget* hit, QPoint /*global*/) const override { return hit != bar(); }

    WindowPoint clickablePoint(std::optional<QPoint> point) const override {
        const QPoint inBar = pointInWidget(bar(), bounds().topLeft() + point.value_or(QPoint()));
        if (!point || !bar()->childAt(inBar))
            return WidgetBasedElement::clickablePoint(point);
        requireClickable();
        return clickablePointOf(bar(), pointInWidget(bar(), pointWithin(bounds(), *point)));
    }

    const Selectable* selectable() const override { return this; }
    std::optional<bool> isSelected() const override { return bar()->currentIndex() == index(); }

    const Closable* closable() const override { return this; }

    Plan planToClose() const override {
        requireClickable();
        auto* button = qobject_cast<QAbstractButton*>(bar()->tabButton(index(), QTabBar::RightSide));
        button =
            button ? button : qobject_cast<QAbstractButton*>(bar()->tabButton(index(), QTabBar::LeftSide));
        if (!button)
            throw cannot("has no close button");
        // A tab with no page is known by its place and text, so a namesake that moves up would pass for it.
        return {.button = elementFor(button),
                .isClosed = [this, before = bar()->count()] { return bar()->count() < before; }};
    }

protected:
    QRect area() const override { return bar()->tabRect(index()); }
    bool reaches(QPoint point, QWidget* hit) const override {
        return hit == bar() && bar()->tabAt(point) == index();
    }

    std::function<void()> remedyToScroll() const override {
        const QPoint middle = area().center();
        const bool upright = bar()->height() > bar()->width();
        const bool before = (upright                  ? middle.y() < 0
                             : bar()->isRightToLeft() ? middle.x() > bar()->width() / 2
                                                      : middle.x() < bar()->width() / 2);
        const QPointer<QToolButton> arrow =
            bar()->findChild<QToolButton*>(before ? "ScrollLeftButton" : "ScrollRightButton");
        const bool inView =
            bar()->rect().contains(middle) && !qobject_cast<QToolButton*>(bar()->childAt(middle));
        if (inView || !arrow || !arrow->isVisible() || !arrow->isEnabled())
            return {};
        return [arrow] {
            if (arrow)
                arrow->click();
        };
    }

private:
    QTabBar* bar() const { return as<QTabBar>(); }

    /// Follows the page when tabs move, and otherwise knows the tab by its place and text.
    int index() const {
        if (!hasPage_)
            return static_cast<const QTabBar*>(address())->tabText(index_) == text_ ? index_ : -1;
        const QTabWidget* tabs = page_ ? tabsOfPage(page_) : nullptr;
        return tabs && tabs->tabBar() == address() ? tabs->indexOf(page_) : -1;
    }

    int index_;
    QString text_;
    bool hasPage_ = false;
    QPointer<QWidget> page_;
};

/// A tab widget, or a tab bar that stands alone.
class Tabs : public Control, public Paged {
public:
    using Control::Control;

    Role role() const override { return Role::Tabs; }
    std::optional<QString> text() const override {
        return withoutMnemonic(bar()->tabText(bar()->currentIndex()));
    }

    std::optional<QStringList> values() const override { return namesOf(pages()); }

    Elements children(bool withHidden) const override {
        Elements all = tabs(withHidden);
        if (widget() != bar())
            for (const auto& child : elementsIn(widget(), withHidden))
                if (widgetOf(*child) != bar())
                    all.push_back(child);
        return all;
    }

    const Paged* paged() const override { return this; }
    Elements pages() const override { return tabs(false); }

protected:
    bool takesCaption() const override { return false; }

private:
    QTabBar* bar() const {
        const auto* whole = qobject_cast<QTabWidget*>(widget());
        return whole ? whole->tabBar() : as<QTabBar>();
    }

    Elements tabs(bool withHidden) const {
        Elements all;
        for (int index = 0; index < bar()->count(); ++index)
            if (withHidden || (bar()->isTabVisible(index) && bar()->isVisible()))
                all.push_back(std::make_shared<Tab>(bar(), index));
        return all;
    }
};

} // namespace

ElementPtr asTabs(QWidget* widget) {
    const bool isTabs = qobject_cast<QTabWidget*>(widget) || qobject_cast<QTabBar*>(widget);
    return isTabs ? std::make_shared<Tabs>(widget) : nullptr;
}

} // namespace reprise::probe
