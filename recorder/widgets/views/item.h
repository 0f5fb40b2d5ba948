#pragma once

#include "recorder/widgets/views/grid.h"
#include "recorder/widgets/widget_element.h"

namespace reprise::probe {

/// A row or a cell of a view. It follows its data through sorting and filtering.
class Item : public InWidget {
public:
    enum Extent { Row, Cell };

    Item(QAbstractItemView* view, const QModelIndex& index, Extent extent);

    /// The cell whose editor or index widget has this as its first control.
    static ElementPtr hosting(const Element& control);

    bool alive() const override;
    Identity identity() const override { return {address(), qHash(index_), 3 + extent_}; }
    QString role() const override { return extent_ == Row ? "row" : "cell"; }
    QStringList names() const override;
    std::optional<QString> text() const override;
    QStringList states() const override;
    QString note() const override;
    QString describe() const override;
    void report(json::object& result, RowRange rows) const override;
    QStringList scopes() const override;
    QString whyHidden() const override;

    ElementPtr owner() const override { return elementFor(view()); }
    json::object partTarget() const override;
    ElementPtr wholeRow() const override;
    std::optional<QStringList> values() const override;

    /// Whether a click on the whole row would land in this cell.
    bool standsForRow() const { return Item(view(), row(), Row).cell() == cell(); }
    bool isOnBranchArrow(QPoint global) const;
    bool togglesAt(QPoint global) const override;
    QString sideAt(QPoint global) const override;
    QString tooltip() const override;

    Task<> click(Job& job, Click click, std::optional<QPoint> point) override;
    Task<> focus(Job& job) override;
    Task<> type(Job& job, QString text, bool commit) override;
    Task<> setChecked(Job& job, bool checked) override;
    Task<> select(Job& job, QStringList item) override;
    Task<> setExpanded(Job& job, bool expanded) override;
    ElementPtr typingField() override;

protected:
    QWidget* surface() const override { return view()->viewport(); }
    QRect area() const override;
    QRect clickArea() const override;
    bool reaches(QPoint point, QWidget* hit) const override;
    std::function<void()> scrollWithin() const override;

private:
    /// The cell before an edit.
    struct Before {
        ElementPtr view;
        json::object place;
        QString text;
    };

    Before remember() const;
    QAbstractItemView* view() const { return as<QAbstractItemView>(); }
    QModelIndex row() const { return QModelIndex(index_).siblingAtColumn(0); }
    /// The cell itself, or the one that stands for the row.
    QModelIndex cell() const;
    QModelIndex checkableCell() const;
    QRect checkBox() const;
    /// The control in the cell's editor or index widget that has one of these roles.
    ElementPtr control(const QStringList& roles) const;
    Task<ElementPtr> openEditor(Job& job, QStringList roles);
    Task<> commitEdit(Job& job, ElementPtr editor, const Before& was, QString entered);

    QPersistentModelIndex index_;
    Extent extent_;
};

} // namespace reprise::probe
