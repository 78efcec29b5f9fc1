#include "app/command.h"

int main(int argc, char** argv) { return limen::runLimen(argc, argv); }
