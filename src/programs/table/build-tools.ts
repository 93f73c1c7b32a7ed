import { once } from "../../base/collections.ts";
import { interpreter } from "../behaviours/interpreters.ts";
import { just, make } from "../behaviours/make.ts";
import { dotnetAdd, goGet } from "../behaviours/packages.ts";
import type { Table } from "../program.ts";

const CRATE = "--git= --path= --branch= --tag= --rev= --version|--vers= --registry= --root= --rename= <package>...";

/** Compilers, task runners, and the package managers of other languages. */
export const BUILD_TOOLS = once((): Table => ({
  "make|gmake": {
    usage: `-C|--directory=cd -f|--file|--makefile=read -j|--jobs=? -l=? -I= -o= -W= -n|--dry-run|--just-print
    -B|--always-make -k|--keep-going -s|--silent`,
    does: make,
  },
  just: {
    usage: "-f|--justfile=read -d|--working-directory=cd --set== --shell= --dotenv-path=read -l|--list -n|--dry-run",
    does: just,
  },
  task: "-d|--dir=cd -t|--taskfile=read -l|--list -f|--force",
  cargo: {
    usage: `-p|--package= -F|--features= --manifest-path= --target= --target-dir= --profile= -j|--jobs= --bin=
      --example= --test= --bench= --exclude= --config= --color= --message-format= -Z= -C=cd -r|--release
      --workspace|--all -q|--quiet -v|--verbose --all-features --all-targets --locked --offline --lib +plus`,
    commands: {
      "build|b": "",
      "check|c": "",
      "test|t": "",
      "run|r": "",
      "doc|d": "",
      "remove|rm": "",
      add: CRATE,
      "install|binstall": `-f|--force ${CRATE}`,
      update: "--precise=",
      clippy: "",
      fmt: "",
      publish: "-n|--dry-run --token=password --registry=",
      login: "--registry= <password> +password-input",
    },
  },
  rustup: { usage: "+plus", commands: { run: "<_> <command>" } },
  rustfmt: "--edition= --config= --config-path= --emit= <write>... +reads-if:--check",
  go: {
    usage: "-C=cd -tags= -ldflags= -gcflags= -mod= -modfile= -p= -o=write +single-dash",
    commands: {
      get: { does: goGet },
      install: "<package>...",
      test: `-run= -skip= -bench= -benchtime= -count= -timeout= -parallel= -cpu= -fuzz= -fuzztime= -covermode=
        -coverpkg= -coverprofile=write`,
      run: "-exec= <rest>",
      build: "",
      vet: "",
      mod: "",
      generate: "-run=",
    },
  },
  "gofmt|goimports|gofumpt": "-r= -local= +single-dash <read>... +writes-if:-w",
  "clang-format": "-style= +single-dash <read>... +writes-if:-i",
  shfmt: "-i= -ln= +single-dash <read>... +writes-if:-w",
  "gcc|g++|cc|c++|clang|clang++": "-o=write -I= -L= -x= -include= -isystem= +single-dash",
  protoc: "-I|--proto_path= --go_out=write --python_out=write --java_out=write --cpp_out=write <read>...",
  cmake: "-S= -B= -G= -D= --build= --install= -t|--target= --config= --preset= +open",
  java: "-jar=rest -cp|-classpath= +single-dash <rest>",
  "mvn|mvnw": `-f|--file= -pl|--projects= -P|--activate-profiles= -D|--define= -s|--settings= -T|--threads=
    -am|--also-make -q|--quiet -B|--batch-mode -o|--offline -U|--update-snapshots +open`,
  "gradle|gradlew": "-p|--project-dir=cd -x|--exclude-task= -P= -D= --tests= -q|--quiet --offline +open",
  dotnet: {
    usage: "-c|--configuration= -f|--framework= -o|--output= -r|--runtime= --project= --filter= -v|--version= +open",
    commands: { add: { does: dotnetAdd }, tool: { commands: { install: "-g|--global <package>" } } },
  },
  "bundle|bundler": {
    commands: {
      exec: "<command>",
      add: "-v|--version= -g|--group= -s|--source= <package>...",
      "install|i": "-j|--jobs=",
    },
  },
  gem: { commands: { "install|i": "-v|--version= -s|--source= -i|--install-dir= <package>..." } },
  composer: {
    usage: "-d|--working-dir=cd",
    commands: { "require|r": "<package>...", "install|i": "", exec: "<command>" },
  },
  php: { usage: "-r= -d= -c= -S= -t= -f=read -v|--version <rest>", does: interpreter(undefined, ["-r"], ["-f", "-S"]) },
}));
