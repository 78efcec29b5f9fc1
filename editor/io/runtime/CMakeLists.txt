limen_library(. USES core level gameplay scene PRIVATE cereal::cereal nlohmann_json::nlohmann_json stb::stb)
