jitlens_library(views .)
target_link_libraries(jitlens_views PUBLIC jitlens_present jitlens_load jitlens_record Qt6::Widgets Qt6::Svg
                      ${JITLENS_SYNTAX_HIGHLIGHTING})
target_compile_definitions(jitlens_views PUBLIC QT_NO_KEYWORDS)
set_target_properties(jitlens_views PROPERTIES AUTOMOC ON)
jitlens_precompile(jitlens_views <QtWidgets>)
