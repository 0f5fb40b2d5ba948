#include "recorder/runtime/failure.h"
#include "recorder/runtime/strings.h"
#include "recorder/ui/phrases.h"
#include "recorder/web/node_element.h"
#include "recorder/web/toolkit.h"

namespace reprise::probe::web {
namespace {

class Field : public NodeElement, public Editable {
public:
    using NodeElement::NodeElement;

    const Editable* editable() const override { return this; }
    bool isReadOnly() const override { return is(ElementState::ReadOnly); }
    bool isMultiLine() const override { return node().isMultiLine; }
    void selectAll() const override { page().act("selectAll", key()); }
};

class PasswordField : public Field {
public:
    using Field::Field;

    std::optional<QString> entered() const override { return page().passwordIn(key()); }
};

/// A slider or a field for a date. No keys set these in the same way in every language, so the value is set,
/// with the events that its gesture would send.
class ValuePicker : public NodeElement, public Adjustable {
public:
    using NodeElement::NodeElement;

    const Adjustable* adjustable() const override { return this; }

    Plan planToSet(const QString& wanted) const override {
        bool isNumber = false;
        const double number = wanted.toDouble(&isNumber);
        const bool isSlider = role() == Role::Slider;
        if (isSlider && !isNumber)
            throw refused(describe() + " takes a number, and " + quote(wanted) + " is none");
        if (is(ElementState::ReadOnly))
            throw notActionable(describe() + " is read-only");
        Plan plan{.moves = {[this, wanted] {
                      page().act("setValue", key(), {{"value", wanted}});
                  }},
                  .isSet =
                      [=, this] {
                          return isSlider ? text().value_or(QString()).toDouble() == number
                                          : text() == wanted;
                      },
                  .noun = isSlider ? "value" : "value. Write it as HTML does, such as 2026-03-14 or 09:30",
                  .commitsWithEnter = !isSlider};
        if (isSlider && (number < node().least || number > node().most))
            plan.outOfRange = outOfRangePhrase(QString("%1 to %2").arg(node().least).arg(node().most));
        return plan;
    }
};

/// Chromium draws its list in a window that no script can read, so an item is chosen with the keyboard.
class Select : public NodeElement, public Choosable {
public:
    using NodeElement::NodeElement;

    QString note() const override { return comboNote(static_cast<int>(node().items.size()), false); }
    States states() const override {
        return NodeElement::states() + (isListOpen() ? States{ElementState::Expanded} : States());
    }
    std::optional<QStringList> values() const override {
        QStringList texts;
        for (const Node::Item& item : node().items)
            texts << item.text;
        return texts;
    }

    const Choosable* choosable() const override { return this; }
    ElementPtr textEditor() const override { return nullptr; }
    QString currentItem() const override { return text().value_or(QString()); }
    bool isItemEnabled(int index) const override {
        return node().items.at(static_cast<std::size_t>(index)).isEnabled;
    }
    WindowPoint arrowPoint() const override { return clickablePoint(std::nullopt); }
    bool isListOpen() const override { return page().facts().focused == key() && webToolkit().listIsOpen(); }
    ElementPtr listRow(int /*index*/) const override { return nullptr; }
    void closeList() const override {}

    std::vector<Key> keysToChoose(int index) const override {
        std::string keys = "Home";
        for (int before = 0; before < index; ++before)
            if (isItemEnabled(before))
                keys += " Down";
        return input::keysNamed(keys + " Enter");
    }
};

class Tab : public NodeElement, public Selectable {
public:
    using NodeElement::NodeElement;

    const Selectable* selectable() const override { return this; }
    std::optional<bool> isSelected() const override { return is(ElementState::Selected); }
};

class TabList : public NodeElement, public Paged {
public:
    using NodeElement::NodeElement;

    const Paged* paged() const override { return this; }
    Elements pages() const override {
        Elements tabs;
        walk(self(), false, [&](const ElementPtr& inner) {
            if (inner->role() == Role::Tab)
                tabs.push_back(inner);
        });
        return tabs;
    }
    std::optional<QStringList> values() const override { return namesOf(pages()); }
};

} // namespace

ElementPtr asControl(Page& page, const Node& node) {
    switch (node.role) {
    case Role::Text:
    case Role::Spin:
        return std::make_shared<Field>(page, node.key);
    case Role::Password:
        return std::make_shared<PasswordField>(page, node.key);
    case Role::Slider:
    case Role::Date:
        return std::make_shared<ValuePicker>(page, node.key);
    case Role::Combo:
        return std::make_shared<Select>(page, node.key);
    case Role::Tab:
        return std::make_shared<Tab>(page, node.key);
    case Role::Tabs:
        return std::make_shared<TabList>(page, node.key);
    default:
        return nullptr;
    }
}

} // namespace reprise::probe::web
