#pragma once

#include "recorder/tree/changes.h"

#include <QTimer>

namespace reprise::probe {

/// Holds the gesture in progress until it is sure which step that is, then tells the host. The host hears of
/// every draft too, so a gesture that crashes the app is not lost.
class Notebook : public QObject {
public:
    using Tell = std::function<void(const json::object&)>;
    explicit Notebook(Tell tell);

    /// Starts afresh from what is on screen.
    void open();
    /// Ends the last gesture and drafts a new one. `subject` is what it is about, if typing may follow there.
    void begin(json::object step, ElementPtr subject = nullptr);
    /// The draft, if it is about this element and is no edit.
    const json::object* draftOn(const Element& subject) const;
    const json::object* draft() const { return step_ && !edit_ ? &*step_ : nullptr; }
    void revise(json::object step);
    void drop();
    /// The gesture is over, unless something adds to it within `grace`.
    void end(std::chrono::milliseconds grace = std::chrono::milliseconds(30));
    /// A gesture that is whole at once.
    void write(json::object step, ElementPtr subject = nullptr);

    /// Input is about to reach a control that holds a value. The click or key that led there gives way to the
    /// edit.
    void edit(const ElementPtr& control, bool alreadyChanged = false);
    /// Takes the value that input has left. What the app does to the control later is no step.
    void sample();
    ElementPtr edited() const { return edit_ ? edit_->control : nullptr; }
    bool hasChanged();
    /// Whether it was on screen once the last step had had its effects.
    bool wasShown(const Element& element) const;
    bool editIsTyped() const {
        return edit_ && !edit_->selects && edit_->control->role() != "slider" &&
               edit_->control->role() != "calendar";
    }
    /// Ends the edit, with the Enter key that the app is about to get.
    void commitEdit();
    void cancelEdit();
    /// For a multi-line field: Enter is about to reach it, and may be a line break or mean "send".
    void expectLineBreak();

    void flush();

private:
    struct Edit {
        ElementPtr control;
        json::object target;
        bool inCell = false;
        bool isSecret = false;
        /// A combo that is changed by keys or the wheel, and cannot be typed into.
        bool selects = false;
        std::optional<QString> initial;
        QString value;
        bool unsampled = true;
        bool awaitsLineBreak = false;
        bool commit = false;
    };

    std::optional<json::object> current();
    std::string aliasFor(const Edit& edit);
    void keepAlias();
    void announce();
    void suggest();
    void tellNovelties(const Scene& scene);

    Tell tell_;
    std::optional<json::object> step_;
    ElementPtr subject_;
    std::optional<Edit> edit_;
    QTimer grace_;
    QTimer suggesting_;
    std::optional<Scene> before_;
    std::optional<Scene> after_;
    ElementPtr actedOn_;
    int looks_ = 0;
    /// By the field's name: digests of the passwords typed there, so that each gets an alias of its own.
    QHash<QString, QByteArrayList> passwords_;
};

} // namespace reprise::probe
