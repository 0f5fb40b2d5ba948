#pragma once

#include "recorder/capture/current_input.h"
#include "recorder/capture/qt_input.h"

#include <QComboBox>
#include <QPointer>

namespace reprise::probe {

class Recorder;

/// Reports what is chosen in the list of a combo.
class ComboListWatch {
public:
    ComboListWatch(Recorder& recorder, const CurrentInput& input) : recorder_(recorder), input_(input) {}
    bool takesInputTo(const QWidget* widget);
    void inputBegan();
    void hidden(const QWidget* window);
    void inputHandled();

private:
    Recorder& recorder_;
    const CurrentInput& input_;
    /// The combo whose list has had the last press or key. The press that opens a list is not in it.
    QPointer<QComboBox> used_;
    /// What the current input amounts to if the list stays open, as one with check boxes does.
    std::optional<capture::ChoiceClicked> click_;
};

} // namespace reprise::probe
