#include "recorder/capture/notebook.h"

#include "formats/text.h"
#include "recorder/capture/offers.h"
#include "recorder/capture/subject.h"
#include "recorder/tree/durable.h"
#include "recorder/tree/novelties.h"
#include "recorder/tree/screen.h"

#include <QCryptographicHash>

namespace reprise::probe {
namespace {

using namespace std::chrono_literals;

/// Of a password, only a digest, which stays in the app.
std::optional<QString> valueOf(const Element& control) {
    if (control.role() != "password")
        return control.entered();
    const QByteArray text = control.entered().value_or(QString()).toUtf8();
    return text.isEmpty() ? QString()
                          : QString(QCryptographicHash::hash(text, QCryptographicHash::Sha256).toHex());
}

std::string aliasStem(const json::object& target) {
    const std::string name = slug(textAt(target, "name", textAt(target, "id")), '_');
    return name.empty() ? "password" : name;
}

/// Timers fire from the app's loop, where nothing may be thrown.
template <class Work>
auto guarded(Work work) {
    return [work] {
        try {
            work();
        } catch (const Failure&) {
            // What it was about has gone.
        }
    };
}

} // namespace

Notebook::Notebook(Tell tell) : tell_(std::move(tell)) {
    grace_.setSingleShot(true);
    suggesting_.setSingleShot(true);
    connect(&grace_, &QTimer::timeout, this, guarded([this] {
        // A cell whose editor is open is about to be typed into.
        if (edit_ || !subject_ || !subject_->alive() || subject_->typingField() == subject_)
            flush();
    }));
    connect(&suggesting_, &QTimer::timeout, this, guarded([this] { suggest(); }));
}

void Notebook::open() {
    noveltiesIn(after_.emplace());
    suggesting_.stop();
}

void Notebook::begin(json::object step, ElementPtr subject) {
    flush();
    // What a dialog says goes with it, perhaps before anything else has looked.
    if (textAt(objectAt(step, "target"), "window").starts_with("dialog") &&
        textAt(objectAt(step, "target"), "role") == "button")
        tellNovelties(Scene());
    subject_ = std::move(subject);
    revise(std::move(step));
}

const json::object* Notebook::draftOn(const Element& subject) const {
    return subject_ && subject_->alive() && subject_->identity() == subject.identity() ? draft() : nullptr;
}

void Notebook::revise(json::object step) {
    grace_.stop();
    step_ = std::move(step);
    announce();
}

void Notebook::drop() {
    step_.reset();
    announce();
}

void Notebook::end(std::chrono::milliseconds grace) {
    grace_.start(grace);
}

void Notebook::write(json::object step, ElementPtr subject) {
    begin(std::move(step), std::move(subject));
    end();
}

void Notebook::edit(const ElementPtr& control, bool alreadyChanged) {
    sample();
    if (edit_ && edit_->control->alive() && edit_->control->identity() == control->identity()) {
        grace_.stop();
        edit_->unsampled = true;
        return;
    }
    const ElementPtr subject = subjectOf(control);
    if (edit_ || !draftOn(*subject))
        flush();
    grace_.stop();
    subject_ = subject;
    const auto value = valueOf(*control);

    edit_ = {control,
             recordedTarget(subject),
             subject != control,
             control->role() == "password",
             control->onlySelects(),
             alreadyChanged ? std::nullopt : value,
             value.value_or(QString())};
}

void Notebook::sample() {
    if (!edit_ || !std::exchange(edit_->unsampled, false) || !edit_->control->alive())
        return;
    const auto value = valueOf(*edit_->control);
    if (std::exchange(edit_->awaitsLineBreak, false) && value.value_or(QString()).count(u'\n') == 0 &&
        !edit_->inCell) {
        edit_->commit = true;
        edit_->initial.reset();
        return flush();
    }
    if (value && std::exchange(edit_->value, *value) != *value)
        announce();
}

bool Notebook::wasShown(const Element& element) const {
    const std::optional<Scene>& last = after_ ? after_ : before_;
    return !last || last->has(element);
}

bool Notebook::hasChanged() {
    sample();
    return edit_ && edit_->initial != edit_->value;
}

void Notebook::commitEdit() {
    edit_->commit = true;
    announce();
    end();
    // The next input, even to the same field, is another gesture.
    step_ = current();
    keepAlias();
    edit_.reset();
    actedOn_ = std::exchange(subject_, nullptr);
}

void Notebook::cancelEdit() {
    edit_.reset();
    announce();
}

void Notebook::expectLineBreak() {
    edit_->awaitsLineBreak = true;
}

std::string Notebook::aliasFor(const Edit& edit) {
    const std::string stem = aliasStem(edit.target);
    const QByteArrayList& known = passwords_[QString::fromStdString(stem)];
    const qsizetype index =
        known.contains(edit.value.toLatin1()) ? known.indexOf(edit.value.toLatin1()) : known.size();
    return index == 0 ? stem : stem + "_" + std::to_string(index + 1);
}

std::optional<json::object> Notebook::current() {
    if (!edit_ || edit_->initial == edit_->value)
        return step_;
    json::object step{{"action", edit_->selects ? "select" : "type"}, {"target", edit_->target}};
    if (edit_->isSecret && !edit_->value.isEmpty())
        step["secret"] = aliasFor(*edit_);
    else
        step[edit_->selects ? "item" : "text"] = edit_->value.toStdString();
    if (edit_->commit && !edit_->inCell)
        step["commit"] = true;
    return step;
}

void Notebook::announce() {
    const auto step = current();
    tell_({{"draft", step ? json::value(*step) : json::value()}});
}

void Notebook::flush() {
    sample();
    grace_.stop();
    const auto step = current();
    keepAlias();
    edit_.reset();
    step_.reset();
    if (subject_)
        actedOn_ = std::exchange(subject_, nullptr);
    if (!step)
        return;
    tell_({{"step", *step},
           {"pending", screen::pendingDialog() != nullptr},
           {"fingerprints", keptFingerprints(*step)}});
    if (after_)
        before_ = std::exchange(after_, std::nullopt);
    looks_ = 0;
    suggesting_.start(30ms);
}

void Notebook::keepAlias() {
    if (!edit_ || !edit_->isSecret || edit_->value.isEmpty() || edit_->initial == edit_->value)
        return;
    QByteArrayList& known = passwords_[QString::fromStdString(aliasStem(edit_->target))];
    if (!known.contains(edit_->value.toLatin1()))
        known << edit_->value.toLatin1();
}

void Notebook::tellNovelties(const Scene& scene) {
    for (const auto& news : noveltiesIn(scene))
        tell_(news);
}

void Notebook::suggest() {
    // Once the next gesture has begun, what changes is no longer this step's doing.
    if (step_ || edit_ || !before_)
        return;
    tellNovelties(after_.emplace());
    tell_({{"suggestions", checksForChanges(after_->changesSince(*before_), actedOn_)}});
    // Look again for what a timer or a thread shows a little later.
    if (++looks_ < 4)
        suggesting_.start(looks_ * 400ms);
}

} // namespace reprise::probe
