// The syntax tree of PowerShell. A statement has a value as an expression does, so one union holds both.

interface Extent {
  readonly start: number;
  readonly end: number;
}

export interface LiteralNode extends Extent {
  readonly kind: "literal";
  readonly text: string;
  /** It is a word or a number, and does not start with a quote. */
  readonly isBare: boolean;
  /** Where `text` stands in the source, if it stands there unchanged. */
  readonly textStart?: number;
}

export interface VariableNode extends Extent {
  readonly kind: "variable";
  /** In lower case, with its drive or scope: `env:path`. */
  readonly name: string;
  /** `@name`, which stands for several arguments. */
  readonly isSplat: boolean;
}

export interface BlockNode extends Extent {
  readonly kind: "block";
  readonly body: readonly PowerShellNode[];
}

export interface MemberNode extends Extent {
  readonly kind: "member";
  readonly target: PowerShellNode;
  readonly name: PowerShellNode;
  /** Undefined for a property. */
  readonly args?: readonly PowerShellNode[];
}

export interface BinaryNode extends Extent {
  readonly kind: "binary";
  /** In lower case. `a ? b : c` is `(a ? b) : c`. */
  readonly operator: string;
  readonly left: PowerShellNode;
  readonly right: PowerShellNode;
}

export interface AssignmentNode extends Extent {
  readonly kind: "assignment";
  readonly operator: string;
  readonly target: PowerShellNode;
  readonly value: PowerShellNode;
}

/** `-Name`, or with a value, `-Name:value`. */
export interface ParameterNode extends Extent {
  readonly kind: "parameter";
  readonly name: string;
  readonly value?: PowerShellNode;
}

export interface CommandNode extends Extent {
  readonly kind: "command";
  /** `&`, `.` or nothing. */
  readonly operator: string;
  readonly name: PowerShellNode;
  readonly args: readonly (PowerShellNode | ParameterNode)[];
}

export interface FileRedirect {
  /** Such as `>` or `2>>`. */
  readonly operator: string;
  readonly target: PowerShellNode;
}

export interface PipelineStage {
  readonly node: PowerShellNode;
  readonly redirects: readonly FileRedirect[];
}

export interface IfClause {
  /** Undefined for `else`. */
  readonly condition?: PowerShellNode;
  readonly body: BlockNode;
}

type Nodes = readonly PowerShellNode[];

type OtherExpression =
  | { readonly kind: "template"; readonly parts: Nodes; readonly isBare: boolean }
  /** In lower case, without its brackets or a leading `System.`. */
  | { readonly kind: "type"; readonly name: string }
  /** The operator of a cast is its type in brackets. */
  | { readonly kind: "unary"; readonly operator: string; readonly operand: PowerShellNode }
  | { readonly kind: "list"; readonly items: Nodes }
  | { readonly kind: "index"; readonly target: PowerShellNode; readonly index: Nodes }
  /** `(…)`, `$(…)` or `@(…)`. */
  | { readonly kind: "group"; readonly body: Nodes; readonly isArray: boolean }
  /** A hash table, whose entries are assignments to its keys. */
  | { readonly kind: "table"; readonly entries: Nodes };

type OtherStatement =
  | { readonly kind: "pipeline"; readonly stages: readonly PipelineStage[] }
  /** Each operator is `&&`, `||` or `&`, and follows the pipeline of the same index. */
  | { readonly kind: "chain"; readonly pipelines: Nodes; readonly operators: readonly string[] }
  | { readonly kind: "if"; readonly clauses: readonly IfClause[] }
  | { readonly kind: "loop"; readonly condition: PowerShellNode; readonly body: BlockNode }
  | { readonly kind: "foreach"; readonly variable: PowerShellNode; readonly items: Nodes; readonly body: BlockNode }
  /** `clauses` holds each pattern and then its block. */
  | {
      readonly kind: "switch";
      readonly subject: PowerShellNode;
      readonly options: readonly string[];
      readonly clauses: Nodes;
    }
  | {
      readonly kind: "try";
      readonly body: BlockNode;
      readonly catches: readonly BlockNode[];
      readonly last?: BlockNode;
    }
  | { readonly kind: "function"; readonly name: string; readonly body: BlockNode }
  | { readonly kind: "param"; readonly parameters: Nodes }
  /** A block that a keyword names: `begin`, `process`, `end`, `trap`, `class` and the like. */
  | { readonly kind: "section"; readonly keyword: string; readonly body: BlockNode }
  /** `return`, `throw`, `exit`, `break` or `continue`. */
  | { readonly kind: "jump"; readonly keyword: string; readonly value?: PowerShellNode };

export type PowerShellNode =
  | LiteralNode
  | VariableNode
  | BlockNode
  | MemberNode
  | BinaryNode
  | AssignmentNode
  | CommandNode
  | (Extent & (OtherExpression | OtherStatement));

export type NodeOf<Kind extends PowerShellNode["kind"]> = Extract<PowerShellNode, { readonly kind: Kind }>;
