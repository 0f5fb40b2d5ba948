#pragma once

#include "palette/parts.h"
#include "palette/remote.h"

namespace reprise::palette {

/// The part of the palette that is always there: four buttons, the last step, and what else there is to say.
class Bar : public QWidget {
public:
    Bar(Remote& remote, const Action& toggleSteps, const Action& resized);

    /// Suggestions that would make it higher than `room` wait behind a button.
    void refresh(bool stepsShown, bool suggests, int room);

    /// R, C, S or D.
    void press(int key);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString status() const;

    Remote& remote_;
    QVBoxLayout* column_;
    QPushButton* record_;
    QPushButton* check_;
    QPushButton* steps_;
    QPushButton* done_;
    QLabel* status_;
    QLabel* notice_;
    Choices* suggestions_;
    QPushButton* more_;
    /// The suggestions that the person has asked to see, although they cover the app.
    json::array unfolded_;
};

} // namespace reprise::palette
