#pragma once

#include "recorder/capture/reducer/gesture.h"
#include "recorder/ui/element.h"

#include <deque>
#include <map>

namespace reprise::probe {

/// Reads from elements the facts that gestures carry, where these are the same in every toolkit. It also
/// knows which element each id stands for, and the fingerprints of the targets that it has given.
class FactReader {
public:
    capture::ElementId idOf(const ElementPtr& element);
    /// Null if it has gone.
    ElementPtr elementWith(capture::ElementId id) const;
    void forgetAllBut(const std::vector<capture::ElementId>& ids);

    capture::ElementFacts factsOf(const ElementPtr& element);
    capture::Lazy<Target> targetOf(const ElementPtr& element);
    capture::Focus focusOn(const ElementPtr& control);
    capture::Destination destinationIn(const ElementPtr& element, QPoint global);
    capture::Landing landingOn(const ElementPtr& element, const Element& dragged, QPoint global);
    /// `entry` is the entry of a menu or a menu bar that leads to the menu, or null.
    capture::OpenMenu openMenu(const QObject* menu, const ElementPtr& entry);
    capture::ComboItemChosen choiceIn(const ElementPtr& combo, const QString& item, int index);
    /// Where to rest the pointer so that `revealed` shows, given the region that reacts to the pointer.
    capture::Revealer revealerIn(const ElementPtr& region, const Element& revealed);
    /// Fills in all that is the same in every toolkit.
    capture::PointerPressed pressOn(const ElementPtr& element, capture::Pointer pointer);

    /// Keeps the fingerprint of an entry of this menu or menu bar.
    void noteMenuEntry(const QString& entry, const Element& menu);
    Fingerprints fingerprintsOfStep(const Step& step) const;

private:
    std::optional<capture::Anchor> namedAncestorOf(const Element& element);
    Target recordTarget(const ElementPtr& element);
    /// Keeps the element's fingerprints for this target of it, and gives the target.
    Target recordAs(const ElementPtr& element, Target target);
    void keep(const Fingerprints& fingerprints);

    std::map<capture::ElementId, ElementPtr> elements_;
    std::uint64_t lastId_ = 0;
    /// The newest come last. They wait here until their step is finished.
    std::deque<Fingerprints> fingerprints_;
};

/// `inButtonRow` says whether the element is one of the buttons that a dialog lines up for its answers.
capture::PressedElement pressedElementFacts(const ElementPtr& element, QPoint global, bool inButtonRow);
capture::ClickedElement clickedElementFacts(const ElementPtr& element);
capture::MenuId menuIdOf(const QObject* menu);
/// The `window` value of the front window.
std::string frontWindowName();

} // namespace reprise::probe
