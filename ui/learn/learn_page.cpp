#include "ui/learn/learn_page.h"

#include "core/base/files.h"
#include "ui/learn/lesson_view.h"
#include "ui/theme/icons.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QDir>
#include <QSettings>
#include <QShortcut>
#include <QShowEvent>
#include <QToolButton>
#include <QUrl>

namespace redial::ui {
namespace {

constexpr double ProjectorMagnification = 1.45;

Result<QByteArray> lessonTextAt(const QString &path)
{
    QFile file(path);
    if (!file.open(QFile::ReadOnly))
        return std::unexpected(Diagnostic{file.errorString()});
    return file.read(Lesson::Largest + 1);
}

Result<Lesson, SetupProblem> lessonFrom(const Result<QByteArray> &text)
{
    return text ? Lesson::parse(*text) : std::unexpected(SetupProblem{.diagnostic = text.error()});
}

} // namespace

LearnPage::LearnPage(QSettings &settings, std::function<QString()> folder)
    : m_settings(settings), m_folder(std::move(folder)), m_lessons(makeCombo()), m_tally(makeCaption({})),
      m_present(makeTextButton(tr("Present"))), m_banner(new Banner), m_body(makeColumn({}))
{
    QWidget *surface = wrap(m_body);
    useSurface(*surface);
    QVBoxLayout *page = makeColumn({makeBar(), m_banner, makeRule(), surface});
    page->setStretchFactor(surface, 1);
    setLayout(page);
    m_path = settings.value("lessons/current").toString();
}

void LearnPage::stopPresenting()
{
    m_present->setChecked(false);
}

void LearnPage::showEvent(QShowEvent *event)
{
    // A teacher may have edited a file since.
    listLessons();
    showLesson();
    QWidget::showEvent(event);
}

void LearnPage::hideEvent(QHideEvent *event)
{
    if (!event->spontaneous())
        stopPresenting();
    QWidget::hideEvent(event);
}

QWidget *LearnPage::makeBar()
{
    m_lessons->setAccessibleName(tr("Lesson"));
    m_lessons->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_lessons->setMaxVisibleItems(20);
    m_present->setCheckable(true);
    m_present->setToolTip(tr("Larger text and charts, for a projector. Esc ends it."));
    QToolButton *next = makeTextButton(tr("Next lesson"));
    QToolButton *copy = makeTextButton(tr("Copy to the workspace"));
    copy->setToolTip(tr("As a file in its lessons folder, to edit or to add to"));
    connect(m_lessons, &QComboBox::activated, this, &LearnPage::showLesson);
    connect(next, &QToolButton::clicked, this, [this] {
        m_lessons->setCurrentIndex((m_lessons->currentIndex() + 1) % m_lessons->count());
        showLesson();
    });
    connect(copy, &QToolButton::clicked, this, &LearnPage::copyLesson);
    connect(m_present, &QToolButton::toggled, this, &LearnPage::present);
    connect(new QShortcut(Qt::Key_Escape, this), &QShortcut::activated, this, &LearnPage::stopPresenting);
    return wrap(makeRow({m_lessons, next, m_tally, nullptr, copy, m_present}),
                {space::Large, space::Small, space::Large, space::Small});
}

QString LearnPage::ownFolder() const
{
    return m_folder().isEmpty() ? QString() : m_folder() + u"/lessons"_s;
}

QString LearnPage::keyFor(const QString &path, QStringView fact) const
{
    return u"lessons/%1/%2"_s.arg(QString::fromLatin1(QUrl::toPercentEncoding(path)), fact);
}

void LearnPage::listLessons()
{
    QStringList paths = lessonFilesIn(BuiltInLessons.toString());
    if (!ownFolder().isEmpty())
        paths += lessonFilesIn(ownFolder());
    m_lessons->clear();
    qint64 solved = 0;
    for (const QString &path : std::as_const(paths)) {
        const Result<Lesson, SetupProblem> lesson = lessonFrom(lessonTextAt(path));
        const bool isSolved = m_settings.value(keyFor(path, u"solved")).toBool();
        solved += isSolved;
        m_lessons->addItem(isSolved ? icon("tick") : QIcon(),
                           u"%1. %2"_s.arg(QString::number(m_lessons->count() + 1),
                                           excerpt(lesson ? lesson->title : QFileInfo(path).fileName(), 48)),
                           path);
    }
    m_lessons->setCurrentIndex(std::max(m_lessons->findData(m_path), 0));
    m_tally->setText(tr("%1 of %2 solved").arg(solved).arg(paths.size()));
}

void LearnPage::showLesson()
{
    const QString path = m_lessons->currentData().toString();
    const Result<QByteArray> text = lessonTextAt(path);
    if (m_view && text && path == m_path && *text == m_text)
        return;
    if (m_view)
        m_typed.insert(m_text, m_view->policies());
    m_path = path;
    m_text = text ? *text : QByteArray();
    m_settings.setValue("lessons/current", path);
    delete std::exchange(m_view, nullptr);
    m_banner->hide();
    const Result<Lesson, SetupProblem> lesson = lessonFrom(text);
    if (!lesson)
        return m_banner->showMessage(
            u"%1: %2"_s.arg(QFileInfo(path).fileName(), describeProblem(lesson.error())));

    m_view = new LessonView(*lesson, m_settings.value(keyFor(path, u"prediction")).toString());
    if (m_typed.contains(m_text))
        m_view->setPolicies(m_typed.value(m_text));
    m_body->addWidget(m_view);
    m_view->setMagnification(m_present->isChecked() ? ProjectorMagnification : 1);
    m_view->show();
    connect(m_view, &LessonView::predicted, this,
            [this](const QString &choice) { m_settings.setValue(keyFor(m_path, u"prediction"), choice); });
    connect(m_view, &LessonView::solved, this, [this] {
        m_settings.setValue(keyFor(m_path, u"solved"), true);
        listLessons();
    });
}

void LearnPage::present()
{
    if (m_view)
        m_view->setMagnification(m_present->isChecked() ? ProjectorMagnification : 1);
    emit presentingChanged(m_present->isChecked());
}

void LearnPage::copyLesson()
{
    if (ownFolder().isEmpty())
        return m_banner->showMessage(tr("Open a folder first (Ctrl+O)."));
    const QString stem = ownFolder() + u'/' + QFileInfo(m_path).completeBaseName();
    QString path = stem + u".lesson"_s;
    for (int number = 2; QFileInfo(path).exists() || QFileInfo(path).isSymLink(); ++number)
        path = u"%1-%2.lesson"_s.arg(stem, QString::number(number));
    QDir().mkpath(ownFolder());
    if (const std::optional<QString> problem = writeFile(path, m_text))
        return m_banner->showMessage(capitalized(*problem));
    listLessons();
    m_lessons->setCurrentIndex(m_lessons->findData(path));
    showLesson();
    m_banner->showMessage(tr("This is now lessons/%1. Edit it in any editor, and choose it here again.")
                              .arg(QFileInfo(path).fileName()),
                          Tone::Neutral, {});
}

} // namespace redial::ui
