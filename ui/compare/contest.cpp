#include "ui/compare/contest.h"

#include "core/base/off_thread.h"
#include "core/retry/policy_text.h"

namespace redial::ui {

QStringList Contest::texts() const
{
    QStringList texts;
    for (const Contender &contender : m_contenders)
        texts.append(contender.text);
    return texts;
}

void Contest::add(const QString &text)
{
    if (m_contenders.size() == Most)
        return;
    ++m_lineUp;
    m_contenders.emplace_back();
    setText(m_contenders.size() - 1, text);
}

void Contest::remove(qsizetype place)
{
    if (m_contenders.size() <= Fewest)
        return;
    ++m_lineUp;
    m_contenders.removeAt(place);
    playAll();
}

void Contest::setText(qsizetype place, const QString &text)
{
    Contender &contender = m_contenders[place];
    contender.text = text;
    const Result<Policy> policy = parsePolicy(text);
    contender.isValid = policy.has_value();
    if (policy)
        contender.policy = *policy;
    contender.failing = policy ? planForFailure(*policy, EndlessHorizon) : Plan();
    contender.critique = policy ? critiqueOf(*policy) : QList<Criticism>();
    play(place);
    workOutFigures();
    emit changed();
}

void Contest::setQuestions(const Questions &questions)
{
    m_questions = questions;
    playAll();
}

void Contest::play(qsizetype place)
{
    Contender &contender = m_contenders[place];
    contender.playout = contender.isValid ? playOut(contender.policy, m_questions.trial,
                                                    seededDraws(m_questions.seed + place))
                                          : Playout();
}

void Contest::playAll()
{
    for (qsizetype place = 0; place < m_contenders.size(); ++place)
        play(place);
    workOutFigures();
    emit changed();
}

void Contest::workOutFigures()
{
    // One job at a time, however fast a slider moves.
    m_isStale = std::exchange(m_isWorking, true);
    if (m_isStale)
        return;
    QList<Policy> policies;
    for (const Contender &contender : std::as_const(m_contenders))
        policies.append(contender.policy);
    const auto work = [policies, questions = m_questions] {
        QList<Figures> figures;
        for (const Policy &policy : policies)
            figures.append(figuresOf(policy, questions));
        return figures;
    };
    runOffThread(this, work, [this, lineUp = m_lineUp](const QList<Figures> &figures) {
        m_isWorking = false;
        for (qsizetype place = 0; lineUp == m_lineUp && place < figures.size(); ++place)
            m_contenders[place].figures = figures[place];
        if (m_isStale)
            workOutFigures();
        emit figuresChanged();
    });
}

} // namespace redial::ui
