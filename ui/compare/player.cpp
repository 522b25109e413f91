#include "ui/compare/player.h"

#include "ui/widgets/controls.h"

#include <QPushButton>
#include <QToolButton>

namespace redial::ui {

Player::Player(Contest &contest) : m_contest(contest)
{
    QToolButton *shuffle = makeTextButton(tr("New draws"));
    shuffle->setToolTip(tr("Play again with other jitter"));
    auto *real = new QPushButton;
    real->setToolTip(tr("Send real requests under each policy, to a lab on this machine"));
    addTool(shuffle);
    addTool(real);

    connect(shuffle, &QToolButton::clicked, this, [this] {
        Questions questions = m_contest.questions();
        questions.seed += Contest::Most;
        m_contest.setQuestions(questions);
    });
    connect(real, &QPushButton::clicked, this, [this] {
        if (isLive())
            stop();
        else if (const std::optional<QString> problem = runForReal(m_contest.questions().seed))
            emit failed(*problem);
    });
    connect(this, &PlayoutView::refreshed, real, [this, real] {
        real->setText(isLive() ? tr("Stop") : tr("Run for real"));
        real->setEnabled(std::ranges::all_of(m_contest.contenders(), &Contender::isValid));
    });
    connect(&contest, &Contest::changed, this, &Player::follow);
    follow();
}

void Player::follow()
{
    std::vector<Entry> entries;
    for (const Contender &contender : m_contest.contenders())
        entries.push_back({contender.text, contender.policy, contender.playout});
    setEntries(std::move(entries), m_contest.questions().trial);
}

} // namespace redial::ui
