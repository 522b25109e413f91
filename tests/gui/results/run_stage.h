#pragma once

#include "tests/support/raw_server.h"
#include "tests/support/sending.h"
#include "ui/results/run_view.h"

#include <QTemporaryDir>

namespace redial::test {

/// A RunView in a window of its own, showing real runs.
class RunStage
{
public:
    RunStage();

    /// Sends the request to a server that gives this reply, and waits for the run to end.
    void receive(const RawReply &reply, RequestSpec spec = {}, const QStringList &checks = {},
                 const Secrets &secrets = {});

    /// For the runs that follow.
    void setAuth(const AuthSpec &auth) { m_auth = auth; }

    ui::RunView &view() { return m_view; }
    /// By its accessible name. Waits for it to be visible, and ends the program if it never is.
    template <typename Widget>
    Widget &find(const QString &name) const
    {
        return static_cast<Widget &>(findWidget(Widget::staticMetaObject, name));
    }
    /// What all visible labels say.
    QString labels() const;
    /// A table's cells, between bars and line ends.
    QString cellsOf(const QString &tableName) const;

    void click(const QString &buttonName) const;
    /// Gives the tab's whole title.
    QString openTab(const QString &title) const;
    /// Replaces a field's text, and presses Enter.
    void enter(const QString &fieldName, const QString &text) const;
    /// Answers the open file dialog, and gives what is then written.
    QByteArray saveAs(const QString &name) const;

private:
    QWidget &findWidget(const QMetaObject &type, const QString &name) const;

    QTemporaryDir m_folder;
    AuthSpec m_auth;
    Client m_client;
    ui::RunView m_view;
};

} // namespace redial::test
