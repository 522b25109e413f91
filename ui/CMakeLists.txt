redial_room(theme USES Qt6::Widgets PRIVATE Qt6::Svg)
redial_room(widgets USES Redial::theme QScintilla::QScintilla)
redial_room(charts USES Redial::theme Redial::base Qt6::Charts PRIVATE Qt6::Svg)
redial_room(models USES Redial::client Redial::httpfile Redial::lab Qt6::Gui Qt6::Concurrent PRIVATE Redial::json)
redial_room(checks USES Redial::widgets Redial::checks Redial::httpfile)
redial_room(environments USES Redial::widgets Redial::workspace PRIVATE Redial::checks)
redial_room(policy USES Redial::widgets Redial::charts Redial::retry)
redial_room(auth USES Redial::widgets Redial::auth)
redial_room(results USES Redial::widgets Redial::charts Redial::models)
redial_room(batch USES Redial::results Redial::execution)

redial_room(requests USES Redial::policy Redial::results)

redial_room(shell USES Redial::requests)

set(resources "${PROJECT_SOURCE_DIR}/resources")
file(GLOB icons CONFIGURE_DEPENDS "${resources}/icons/*.svg")
qt_add_resources(redial_theme icons PREFIX / BASE "${resources}" FILES ${icons})
qt_add_resources(redial_models scenarios PREFIX / BASE "${resources}" FILES "${resources}/scenarios.json")
