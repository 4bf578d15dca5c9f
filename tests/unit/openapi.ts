import { Ajv2020 } from 'ajv/dist/2020.js';

type Content = Record<string, { schema?: object }>;

interface Operation {
  requestBody?: { content: Content };
  responses: Record<string, { content?: Content }>;
}

interface Document {
  paths: Record<string, Record<string, Operation>>;
  components: object;
}

interface Exchange {
  body?: object;
  status: number;
  type?: string;
  data?: unknown;
}

/** An OpenAPI document, against which requests and answers are checked. An address is a method and a path. */
export class Description {
  readonly #operations = new Map<string, Operation>();
  readonly #components: object;
  readonly #ajv = new Ajv2020({ keywords: ['components'], validateFormats: false, allowUnionTypes: true });

  constructor({ paths, components }: Document) {
    this.#components = components;
    for (const [path, methods] of Object.entries(paths))
      for (const [method, operation] of Object.entries(methods))
        this.#operations.set(`${method.toUpperCase()} ${path}`, operation);
  }

  get operations(): string[] {
    return [...this.#operations.keys()];
  }

  operationOf(address: string): string {
    const found = this.operations.find((each) => new RegExp(`^${each.replace(/\{\w+\}/g, '[^/]+')}$`).test(address));
    if (!found) throw new Error(`The description lacks ${address}`);
    return found;
  }

  faultsOf(address: string, { body, status, type, data }: Exchange): string[] {
    const { requestBody, responses } = this.#operations.get(this.operationOf(address))!;
    const response = responses[status < 400 ? status : 'default'];
    if (!response) return [`${status} is not described`];
    if (status !== 204 && !response.content?.[type ?? '']) return [`${type} is not described`];
    if (body && !requestBody) return ['the body is not described'];
    return [
      ...this.#check(requestBody?.content['application/json']?.schema, body),
      ...this.#check(type ? response.content?.[type]?.schema : undefined, data),
    ];
  }

  #check(schema: object | undefined, data: unknown): string[] {
    const fits = !schema || this.#ajv.validate({ ...schema, components: this.#components }, data);
    return fits ? [] : [this.#ajv.errorsText()];
  }
}
