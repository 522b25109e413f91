#pragma once

#include "ui/compare/contest.h"
#include "ui/playback/playout_view.h"

namespace redial::ui {

/// The contest's timelines, with the buttons that play it again.
class Player : public PlayoutView
{
    Q_OBJECT

public:
    explicit Player(Contest &contest);

signals:
    void failed(const QString &message);

private:
    void follow();

    Contest &m_contest;
};

} // namespace redial::ui
