limen_library(. USES planning renderer level gameplay scene runtime PRIVATE nlohmann_json::nlohmann_json)
