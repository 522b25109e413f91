#pragma once

#include "core/lab/setup_text.h"
#include "core/lessons/goal.h"

#include <variant>

namespace redial {

/// A `.lesson` file. docs/lessons.md has the format.
struct Lesson {
    /// A policy's key that the learner is given a choice of values for.
    struct Knob {
        qsizetype policy = 0;
        QString key;
        QStringList values;
    };
    /// One client for each policy: against the lab, or on a virtual clock.
    struct Solo {
        Trial trial;
        bool isReal = true;
    };

    static constexpr qsizetype Largest = 64 << 10;
    static constexpr qsizetype MostAlternatives = 20;

    QString title;
    QStringList paragraphs;

    QString question;
    QStringList choices;
    qsizetype rightChoice = 0;
    QString explanation;

    /// As the learner finds them.
    QStringList policies;
    std::variant<Simulation, Solo> stage;
    QList<Knob> knobs;

    QString challenge;
    QList<Goal> goals;
    /// For each policy, one that meets the goals.
    QStringList solution;

    static Result<Lesson, SetupProblem> parse(const QByteArray &text);

    bool isReal() const { return std::holds_alternative<Solo>(stage) && std::get<Solo>(stage).isReal; }
    /// Given the measures of each policy.
    bool isSolvedBy(const QList<Measures> &measures) const;
};

/// The folder of those that come with Redial.
inline constexpr QStringView BuiltInLessons = u":/lessons";
/// The paths of a folder's lessons, by name.
QStringList lessonFilesIn(const QString &folder);

} // namespace redial
