#pragma once

#include "core/compare/figures.h"
#include "core/retry/critique.h"

#include <QObject>

namespace redial::ui {

struct Contender {
    QString text;
    /// The last that the text gave while it was valid.
    Policy policy;
    /// If it is not, there is nothing below to show.
    bool isValid = true;
    /// With every attempt failing at once.
    Plan failing;
    Playout playout;
    QList<Criticism> critique;
    /// Those of a moment ago, until the latest are ready.
    std::optional<Figures> figures;
};

/// The policies that are compared, and all that is known of them. Charts are up to date at once, and the
/// figures, which may need sampling, a moment later.
class Contest : public QObject
{
    Q_OBJECT

public:
    static constexpr qsizetype Fewest = 2;
    static constexpr qsizetype Most = 6;

    using QObject::QObject;

    const QList<Contender> &contenders() const { return m_contenders; }
    const Questions &questions() const { return m_questions; }
    QStringList texts() const;
    bool areFiguresReady() const { return !m_isWorking; }

    /// Does nothing if there are already the most.
    void add(const QString &text);
    /// Does nothing if there are only the fewest.
    void remove(qsizetype place);
    void setText(qsizetype place, const QString &text);
    void setQuestions(const Questions &questions);

signals:
    void changed();
    void figuresChanged();

private:
    void play(qsizetype place);
    void playAll();
    void workOutFigures();

    QList<Contender> m_contenders;
    Questions m_questions;
    bool m_isWorking = false;
    bool m_isStale = false;
    /// Counts changes to which policy is where.
    qint64 m_lineUp = 0;
};

} // namespace redial::ui
