jitlens_library(views .)
target_link_libraries(jitlens_views PUBLIC jitlens_present jitlens_load jitlens_record Qt6::Widgets Qt6::Svg
                      ${JITLENS_SYNTAX_HIGHLIGHTING})
target_compile_definitions(jitlens_views PUBLIC QT_NO_KEYWORDS)
set_target_properties(jitlens_views PROPERTIES AUTOMOC ON)
jitlens_precompile(jitlens_views <QtWidgets>)

file(GLOB icons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/icons/*.svg")
qt_add_resources(jitlens_views resources PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources"
                 FILES ${icons} "${PROJECT_SOURCE_DIR}/resources/style.qss")
