#include "recorder/ui/blemishes.h"

#include "recorder/runtime/strings.h"

#include <QRegularExpression>

#include <map>

namespace reprise::probe {
namespace {

/// Empty if it has none.
QString mnemonicOf(const Element& element) {
    static const QRegularExpression marked(R"((?<!&)(?:&&)*&([\p{L}\p{N}]))");
    const QObject* holder = element.propertyHolder();
    if (!holder)
        return {};
    const QString text = holder->property(element.role() == Role::Section ? "title" : "text").toString();
    // A label that has no buddy shows its ampersand as it is.
    if (element.role() == Role::Label && element.text().value_or(QString()).contains(u'&'))
        return {};
    return text.contains(u'<') ? QString() : marked.match(text).captured(1).toUpper();
}

bool needsName(Role role) {
    return role == Role::Button || role == Role::CheckBox || role == Role::Radio || role == Role::Text ||
           role == Role::Password || role == Role::Spin || role == Role::Date || role == Role::Slider ||
           role == Role::Combo;
}

/// Controls that differ in nothing but their position get the same words, and so are told once.
QString describeUnnamed(const ListedControl& control) {
    const QString id = control.element->id();
    const QString container = control.key.section(" / ", 1).section(" / ", -2, -2);
    return enumText(control.role) + (id.isEmpty() ? " of class " + control.element->className() : " #" + id) +
           (container.isEmpty() || container.endsWith("''") ? "" : " in " + container);
}

/// The names of the controls that Alt and one letter lead to, for the window itself and for each menu.
class Mnemonics {
public:
    void add(const QString& screen, const Element& element) {
        const Role role = element.role();
        const bool canHaveOne =
            element.pressable() || element.menuEntry() || role == Role::Label || role == Role::Section;
        // A toolbar's button takes the text of its action, and not the mnemonic in it.
        const bool isOfAction = element.propertyHolder() && element.propertyHolder()->inherits("QToolButton");
        if (const QString letter = canHaveOne && !isOfAction ? mnemonicOf(element) : QString();
            !letter.isEmpty())
            names_[{screen, letter}] << quote(element.text().value_or(element.name()));
    }

    void addClashes(std::vector<Blemish>& blemishes) const {
        for (const auto& [place, names] : names_)
            if (names.size() > 1)
                blemishes.push_back(
                    {BlemishKind::MnemonicClash, place.first.toStdString(),
                     (names.join(" and ") + " have the same mnemonic, " + place.second).toStdString()});
    }

private:
    std::map<std::pair<QString, QString>, QStringList> names_;
};

} // namespace

std::vector<Blemish> blemishesOf(const WindowControls& window) {
    std::vector<Blemish> blemishes;
    const auto add = [&](BlemishKind kind, const QString& message) {
        blemishes.push_back({kind, window.key.toStdString(), message.toStdString()});
    };
    const auto lookAtText = [&](const Element& element) {
        if (element.isTextClipped())
            add(BlemishKind::ClippedText, element.describe() + " is too small for its text");
    };
    Mnemonics mnemonics;
    for (const ListedControl& control : window.controls) {
        const Element& element = *control.element;
        const bool isInMenu = element.role() == Role::MenuItem;
        if (isInMenu)
            mnemonics.add(control.key.section(" / ", 0, 0), element);
        else if (control.role != Role::Section && !element.is(ElementState::Disabled))
            mnemonics.add(window.key, element);
        if (!control.isInClosedMenu)
            lookAtText(element);
        // A cell's editor goes by its column.
        if (needsName(control.role) && element.name().isEmpty() && !element.hostCell())
            add(BlemishKind::NoName, describeUnnamed(control) + " has no accessible name");
    }
    for (const ElementPtr& caption : window.captions) {
        lookAtText(*caption);
        if (!caption->is(ElementState::Disabled))
            mnemonics.add(window.key, *caption);
    }
    mnemonics.addClashes(blemishes);
    return blemishes;
}

} // namespace reprise::probe
