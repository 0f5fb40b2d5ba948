#pragma once

#include "formats/model/actor.h"

#include <QListWidget>

namespace reprise::palette {

struct Row {
    enum Kind { Step, Check, Heading };
    /// A row that is not plain is tinted, and has its remark in that colour.
    enum Tone { Plain, Warning, Blocking };
    enum Mark { None, Passed, Failed, Current };

    Kind kind = Step;
    QString number;
    QString sentence;
    /// Smaller, under the sentence: why it failed, or a warning.
    QString remark;
    /// At the right: who made it.
    std::optional<Actor> author;
    Mark mark = None;
    Tone tone = Plain;
    bool grouped = false;
    /// A line above it says that new steps go there.
    bool followsNewSteps = false;
    /// Which of its page's items the row stands for.
    std::size_t index = 0;

    bool operator==(const Row&) const = default;
};

/// A list of sentences that wrap. A row stays selected only while it says the same.
class Rows : public QListWidget {
public:
    /// With a text for `whenEmpty`, the list also scrolls to the rows that are added at its end.
    Rows(const QString& name, QString whenEmpty);

    /// Shows another text while it is empty, and stays at its first rows as it grows.
    void showFromTop(const QString& whenEmpty);
    void present(std::vector<Row> rows);
    /// In order.
    std::vector<Row> chosen() const;
    /// Selects the step with this number once it is listed.
    void selectWhenListed(const QString& number) { toSelect_ = number; }
    const Row& rowAt(int index) const { return rows_.at(static_cast<std::size_t>(index)); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Row> rows_;
    QString whenEmpty_;
    QString toSelect_;
    bool followsItsEnd_;
};

} // namespace reprise::palette
