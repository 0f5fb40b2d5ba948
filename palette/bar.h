#pragma once

#include "palette/parts/controls.h"
#include "palette/parts/remote.h"

#include <map>

namespace reprise::palette {

/// The part of the palette that is always there: five buttons, the last step, and what else there is to say.
class Bar : public QWidget {
public:
    Bar(Remote& remote, const Callback& toggleSteps, const Callback& resized);

    /// Suggestions that would make it higher than `room` wait behind a button.
    void refresh(bool stepsShown, bool showsSuggestions, int room);

    /// Presses the button that has this shortcut.
    void press(wire::PaletteShortcut shortcut);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString status() const;
    /// Gives how many of them wait behind the button.
    qsizetype showSuggestions(const std::vector<ShownOffer>& offers, int room);

    Remote& remote_;
    QVBoxLayout* column_;
    QPushButton* record_;
    QPushButton* check_;
    QPushButton* steps_;
    QPushButton* done_;
    QPushButton* restart_;
    std::map<wire::PaletteShortcut, QPushButton*> buttonsByShortcut_;
    QLabel* status_;
    QLabel* notice_;
    Choices* suggestions_;
    QPushButton* more_;
    /// The suggestions that the person has asked to see, although they cover the app.
    std::vector<ShownOffer> unfolded_;
};

} // namespace reprise::palette
