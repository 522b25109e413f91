#pragma once

#include "core/base/secrets.h"
#include "ui/models/body_text.h"
#include "ui/models/large_text.h"

#include <QImage>

namespace redial::ui {

enum class BodyMode { Pretty, Raw, Hex };
enum class BodyState { Arriving, Cut, Whole };

/// More than this is shown as LargeText, which an editor would be too slow for.
inline constexpr qint64 LargestEditorText = 2 << 20;
/// Of the body and of what is shown of it, so that a row's number fits a scroll bar.
inline constexpr qint64 LargestShownText = 2000 << 20;
/// Also the most that is shown of a body that is still arriving.
inline constexpr qint64 LargestShownHex = 1 << 20;
inline constexpr qint64 LargestShownImage = 32 << 20;
inline constexpr qint64 LargestCopiedText = 32 << 20;

/// What to show of a body.
struct BodyQuery {
    Response response;
    BodyState state = BodyState::Whole;
    BodyMode mode = BodyMode::Pretty;
    Secrets hidden;
    /// A JSONPath, and the body to put it to. Null: no filter.
    QString path;
    std::shared_ptr<FilteredBody> filtered;
};

/// One of `text`, `largeText` and `image` is what to show.
struct RenderedBody {
    /// UTF-8.
    QByteArray text;
    std::shared_ptr<const LargeText> largeText;
    QImage image;
    bool isJson = false;
    bool isFormatted = false;
    /// How what is shown differs from what came, if it does.
    QString note;
    /// What the filter found, or why the whole body is shown in spite of it.
    std::optional<qint64> matches;
    QString filterProblem;
    /// False while `largeText` grows.
    bool isComplete = true;
};

/// Decodes, filters, masks and formats a body, a few megabytes at a step. Step it off the GUI thread.
class BodyRenderer
{
public:
    explicit BodyRenderer(BodyQuery query) : m_query(std::move(query)) {}

    /// The first step gives something to show. Go on while it is not complete.
    const RenderedBody &step();

private:
    void begin();
    bool beginWithImage();
    void beginWithHex();
    bool beginWithMatches();
    void beginWithText();
    void read(TextSource source, Secrets::Ending ending);
    void keep(const QByteArray &piece, bool isLast);

    BodyQuery m_query;
    RenderedBody m_rendered;
    TextSource m_source;
    std::shared_ptr<LargeText> m_largeText;
};

/// The body as it came, or the filter's matches, with nothing masked. Slow, so call it off the GUI thread.
Result<QString> textToCopy(const BodyQuery &query);

} // namespace redial::ui
