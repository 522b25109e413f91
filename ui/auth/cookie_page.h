#pragma once

#include "core/auth/cookie_jar.h"

#include <QTimer>
#include <QWidget>

class QCheckBox;
class QLineEdit;
class QPushButton;
class QStackedWidget;

namespace redial::ui {

class Banner;
class CookieModel;
class FlatTable;
class TextLabel;

/// Shows a jar's cookies as they come and go, and deletes them.
class CookiePage : public QWidget
{
    Q_OBJECT

public:
    explicit CookiePage(std::shared_ptr<CookieJar> jar);

protected:
    void showEvent(QShowEvent *event) override;
    /// Values are masked again.
    void hideEvent(QHideEvent *event) override;

private:
    void arrange();
    void refresh();
    QList<QNetworkCookie> selected() const;
    void deleteSelected();
    void askToClear();

    std::shared_ptr<CookieJar> m_jar;
    CookieModel *m_model;
    QLineEdit *m_filter;
    QCheckBox *m_reveal;
    QPushButton *m_delete;
    QPushButton *m_clear;
    Banner *m_banner;
    QStackedWidget *m_stack;
    FlatTable *m_table;
    TextLabel *m_empty;
    /// A run can change the jar thousands of times a second.
    QTimer m_refreshSoon;
};

} // namespace redial::ui
