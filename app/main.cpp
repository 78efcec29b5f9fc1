#include "app/cli/subcommands.h"

int main(int argc, char** argv) { return limen::app::runLimen(argc, argv); }
