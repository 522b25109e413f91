#pragma once

#include <QWidget>

#include <functional>

class QComboBox;
class QSettings;
class QToolButton;
class QVBoxLayout;

namespace redial::ui {

class Banner;
class LessonView;
class TextLabel;

/// The lessons that come with Redial and those of the workspace, with the learner's progress.
class LearnPage : public QWidget
{
    Q_OBJECT

public:
    /// `folder` gives the open workspace's, or nothing. Progress is kept in the settings.
    LearnPage(QSettings &settings, std::function<QString()> folder);

    void stopPresenting();

signals:
    /// The window should give the page all of its room, or take it back.
    void presentingChanged(bool isPresenting);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    QWidget *makeBar();
    QString ownFolder() const;
    QString keyFor(const QString &path, QStringView fact) const;
    void listLessons();
    void showLesson();
    void present();
    void copyLesson();

    QSettings &m_settings;
    std::function<QString()> m_folder;
    QComboBox *m_lessons;
    TextLabel *m_tally;
    QToolButton *m_present;
    Banner *m_banner;
    QVBoxLayout *m_body;
    /// Null if its file has a problem.
    LessonView *m_view = nullptr;
    QString m_path;
    QByteArray m_text;
    /// The policies that each lesson was left with, by its text.
    QHash<QByteArray, QStringList> m_typed;
};

} // namespace redial::ui
