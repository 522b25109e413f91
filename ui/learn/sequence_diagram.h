#pragma once

#include "core/compare/playout.h"

#include <QWidget>

namespace redial::ui {

/// One run as messages between a client and a server. Its first attempts, if they do not all fit.
class SequenceDiagram : public QWidget
{
    Q_OBJECT

public:
    SequenceDiagram();

    void setRun(const QString &client, const QByteArray &method, const Playout &playout);
    void setMagnification(double factor);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void paintAttempt(QPainter &painter, std::size_t index, double top) const;

    QString m_client;
    QString m_method;
    std::vector<PlayedAttempt> m_attempts;
    qint64 m_count = 0;
    double m_magnification = 1;
};

} // namespace redial::ui
